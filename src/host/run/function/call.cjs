// Calls a solution that is a function. mod.rs has the protocol, and driver.rs adds the line that starts `main`.
const fs = require("fs");
const path = require("path");
const vm = require("vm");

// LeetCode has these with no import. Each is loaded if it is used, and is missing unless the user has installed it.
const LIBRARIES = {
    lodash: ["_"],
    "@datastructures-js/priority-queue": ["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
    "@datastructures-js/queue": ["Queue"],
    "@datastructures-js/deque": ["Deque"],
};

function offer(library, name) {
    Object.defineProperty(globalThis, name, {
        configurable: true,
        get: () => require(library)[name] ?? require(library),
        set: (value) => Object.defineProperty(globalThis, name, { value, writable: true }),
    });
}

// JSON has no typed arrays, sets or big integers, and would write an infinity as `null`.
function asJson(value) {
    if (typeof value === "number" || typeof value === "bigint") return String(value);
    if (value === null || typeof value !== "object" || !value[Symbol.iterator]) return String(JSON.stringify(value));
    return `[${Array.from(value, asJson).join(",")}]`;
}

function main(file, owner, name, arity) {
    for (const [library, names] of Object.entries(LIBRARIES)) names.forEach((name) => offer(library, name));
    const filename = path.join(__dirname, file);
    const source = fs.readFileSync(filename, "utf8");
    const lines = fs.readFileSync(0, "utf8").split("\n");
    const values = lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
    const ending = `\n;return (...values) => ${owner ? `new ${owner}().` : ""}${name}(...values);`;
    const load = vm.compileFunction(source + ending, ["require", "module", "exports"], { filename });
    const solution = load(require, { exports: {} }, {});
    const returnsNothing = new RegExp(`@return \\{void\\}[^/]*/\\s*\\w+ ${name}\\b`).test(source);
    try {
        for (let start = 0; start < values.length; start += arity) {
            const given = values.slice(start, start + arity);
            const returned = solution(...given);
            const isInPlace = returnsNothing || (returned === undefined && !source.includes("@return"));
            process.stdout.write(`\n\x1egridsmith-result ${asJson(isInPlace ? given.find(Array.isArray) : returned)}\n`);
        }
    } catch (error) {
        // The frames of this file come last, and would hide the solution's own.
        const lines = String(error?.stack ?? error).split("\n");
        console.error([lines[0], ...lines.filter((line) => line.includes(filename)).slice(0, 5)].join("\n"));
        process.exitCode = 1;
    }
}
