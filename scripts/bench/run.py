"""The benchmark's sections. scripts/benchmark runs this in a scratch folder."""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import geometric_mean, median

import peers
from common import (
    FAMILY_VARIANTS,
    ISLAND,
    PLAIN_MAPS,
    RULE_MAPS,
    SHARK,
    SHARK_MAPS,
    TOP,
    Measured,
    generate,
    measure,
    memory_maps,
    nine_maps,
    sixteen_turns,
)


def solve(problem: str, *arguments: str | Path, rounds: int = 5) -> Measured:
    return measure(["gridsmith", "solve", problem, "--jobs", "1", *arguments], rounds)


def agree(name: str, ours: str, theirs: str) -> None:
    if ours.split() != theirs.split():
        sys.exit(f"{name}: gridsmith says {ours.split()[:8]}, and its peer says {theirs.split()[:8]}")


def row(name: str, ours: float, theirs: float, finished: bool = True) -> float:
    sign = "" if finished else ">"
    print(f"  {name:22} {ours * 1e3:10.3f} ms {sign:>2}{theirs * 1e3:10.2f} ms {sign:>2}{theirs / ours:7.1f}x")
    return theirs / ours


def summarise(ratios: Sequence[float], target: str) -> None:
    print(f"  geometric mean {geometric_mean(ratios):.1f}x, least {min(ratios):.1f}x (target: {target})")


def against_baseline(name: str, recipe: str) -> float:
    files = sixteen_turns(recipe)
    ours, theirs = solve(ISLAND, *files * 64), measure(["./baseline", *files], rounds=3)
    agree(name, ours.output, theirs.output * 64)
    return row(name, ours.seconds / (64 * len(files)), theirs.seconds / len(files))


def against_networkit(name: str, recipe: str, side: int) -> float:
    path = generate(ISLAND, recipe, side)
    ours, (seconds, answer) = solve(ISLAND, path), peers.networkit_diameter(path)
    if answer is not None:
        agree(name, ours.output, answer)
    elif recipe == "loop:":
        # The farthest cell of a plain cycle is half way round.
        agree(name, ours.output, str(path.read_text().count("L") // 2))
    return row(name, ours.seconds, seconds, finished=answer is not None)


def plain() -> None:
    """Plain problems at 1000x1000, file to answer: gridsmith, a C++ queue BFS with a getchar_unlocked reader"""
    subprocess.run(["g++", "-O2", "-o", "queue", TOP / "scripts/bench/queue.cpp"], check=True)
    ratios = []
    for problem, recipes in PLAIN_MAPS.items():
        for name, recipe in recipes.items():
            path = generate(problem, recipe, 1000)
            ours, theirs = solve(problem, path, rounds=25), measure(["./queue", problem], 25, stdin=str(path))
            agree(name, ours.output, theirs.output)
            ratios.append(row(f"{problem[:14]} {name}", ours.seconds, theirs.seconds))
    summarise(ratios, "6x, none under 3x")


def reading() -> None:
    """Nearest shark at 4000x4000, file to answer: gridsmith, `wc -l` (target: 6 times as long)"""
    for name, recipe in SHARK_MAPS.items():
        path = generate(SHARK, recipe, 4000)
        ours, theirs = solve(SHARK, path, rounds=15).seconds, measure(["wc", "-l", path], 15).seconds
        print(f"  {name:22} {ours * 1e3:6.1f} ms {theirs * 1e3:6.1f} ms {ours / theirs:5.1f} times as long")


def rings() -> None:
    """Diameter of rings:doors=2 (target: 10 times a maze with loops, and 20 times as long for ten times the cells)"""
    maze = solve(ISLAND, generate(ISLAND, "maze:loops=10%", 1000)).seconds
    small, one, ten = (solve(ISLAND, generate(ISLAND, "rings:doors=2", side)).seconds for side in (316, 1000, 3162))
    print(f"  {one * 1e3:.0f} ms at 1000x1000, {one / maze:.1f} times the maze's {maze * 1e3:.0f} ms")
    print(f"  {one / small:.1f} times as long as at 316x316, and {ten / one:.1f} times that at 3162x3162")


def small() -> None:
    """Diameter at 50x50, for each of 1,024 files: gridsmith, a C++ queue BFS from every cell"""
    summarise([against_baseline(name, recipe) for name, recipe in nine_maps(50).items()], "700x, none under 150x")


def large() -> None:
    """Diameter at 1000x1000: gridsmith's whole process, NetworKit without building its graph"""
    ratios = {name: against_networkit(name, recipe, 1000) for name, recipe in nine_maps(1000).items()}
    # NetworKit does not finish it.
    del ratios["folded loop"]
    summarise(list(ratios.values()), "35x, none under 15x, without the folded loop")


def thick() -> None:
    """Diameter of thick folded loops: gridsmith, the C++ baseline at 50x50 or NetworKit at 200x200 (target: 3x)"""
    for width in 2, 3:
        recipe = f"loop:width={width}"
        against_baseline(f"{width} wide, 50x50", recipe)
        against_networkit(f"{width} wide, 200x200", recipe, 200)
        times = {
            side: solve(ISLAND, generate(ISLAND, recipe, side), rounds=1).seconds for side in (250, 500, 1000, 2000)
        }
        print("    by side: " + ", ".join(f"{side}: {seconds * 1e3:.0f} ms" for side, seconds in times.items()))


def sharks() -> None:
    """Nearest shark at 4000x4000, solving only: gridsmith, OpenCV's distanceTransform (target: 10x)"""
    for name, recipe in SHARK_MAPS.items():
        path = generate(SHARK, recipe, 4000)
        answers = json.loads(solve(SHARK, "--json", *[path] * 5, rounds=1).output)["answers"]
        seconds, answer = peers.opencv_farthest(path)
        agree(name, answers[0]["answer"], answer)
        row(name, min(entry["seconds"] for entry in answers), seconds)


def rules() -> None:
    """Problems with rules at full size, file to answer: gridsmith, an ordinary C++ solution, gridsmith's peak memory"""
    subprocess.run(["g++", "-O2", "-o", "ordinary", TOP / "scripts/bench/ordinary.cpp"], check=True)
    ratios = []
    for problem, (side, megabytes, recipes) in RULE_MAPS.items():
        for name, recipe in recipes.items():
            path = generate(problem, recipe, side)
            ours, theirs = solve(problem, path, rounds=15), measure(["./ordinary", problem], stdin=str(path))
            agree(name, ours.output, theirs.output)
            ratios.append(row(f"{problem} {name}", ours.seconds, theirs.seconds))
            print(f"    answer {ours.output.strip()}, in {ours.peak_bytes / 2**20:.0f} MB of {megabytes}")
    summarise(ratios, "8x, none under 2x")


def memory() -> None:
    """Peak memory at 4000x4000, whole process (target: under 16 bytes a cell)"""
    for name, problem, recipe in memory_maps():
        run = solve(problem, generate(problem, recipe, 4000), rounds=1)
        print(f"  {name:22} {run.peak_bytes / 4000**2:5.1f} bytes a cell, in {run.seconds:.2f} s")


def families() -> None:
    """Generating 1000x1000, and ten times the cells (target: about ten times as long)"""
    listed = json.loads(measure(["gridsmith", "families", "--json"], rounds=1).output)["families"]
    for recipe in [family["name"] for family in listed] + FAMILY_VARIANTS:
        one, ten = (
            measure(["gridsmith", "gen", ISLAND, recipe, "--max-size", size], 2).seconds
            for size in ("1000x1000", "3162x3162")
        )
        print(f"  {recipe:26} {one * 1e3:6.0f} ms {ten * 1e3:6.0f} ms {ten / one:5.1f}x")


def stress() -> None:
    """Cases a second for a C++ solution at 8x8 (target: 70% of a bare loop, and 1.7x that with two jobs)"""
    cases = 5000
    subprocess.run(["g++", "-O2", "-o", "solution", TOP / "tests/solutions/island.cpp"], check=True)
    grid = str(generate(ISLAND, "islands", 8))
    command = ["gridsmith", "stress", ISLAND, "./solution", "--max-size", "8x8", "--cases", str(cases), "--jobs"]
    rounds = [
        [measure(["./solution"], 1, cases, grid), measure([*command, "1"], 1), measure([*command, "2"], 1)]
        for _ in range(3)
    ]
    bare, one, two = (cases / median(run.seconds for run in runs) for runs in zip(*rounds, strict=True))
    print(f"  bare loop {bare:.0f}; one job {one:.0f}, {one / bare:.0%}; two jobs {two:.0f}, {two / one:.2f}x")


def warm() -> None:
    """Cases a second at 8x8 on one thread: a bare loop that only starts the program, and `stress` from its source"""
    solutions, grid = TOP / "tests/solutions", str(generate(ISLAND, "islands", 8))
    subprocess.run(["g++", "-O2", "-o", "solution", solutions / "island.cpp"], check=True)
    subprocess.run(["javac", "-d", ".", solutions / "Island.java"], check=True)
    # Not a version manager's shim, which would flatter the ratio.
    python = subprocess.check_output(["python3", "-c", "import sys; print(sys.executable)"], text=True).strip()
    java = ["java", "-XX:+UseSerialGC", "-XX:-UsePerfData", "practice.bfs.Island"]
    programs = [
        ("island.cpp", ["./solution"], 2000, 20000, 5),
        ("island.py", [python, str(solutions / "island.py")], 50, 5000, 25),
        ("Island.java", java, 30, 5000, 60),
    ]
    for source, bare_command, starts, cases, target in programs:
        flags = ["--max-size", "8x8", "--cases", str(cases), "--jobs", "1"]
        command = ["gridsmith", "stress", ISLAND, str(solutions / source), *flags]
        rounds = [(measure(bare_command, 1, starts, grid), measure(command, 1)) for _ in range(3)]
        bare = starts / median(run.seconds for run, _ in rounds)
        ours = cases / median(run.seconds for _, run in rounds)
        print(f"  {source:12} {bare:6.0f} {ours:6.0f} {ours / bare:5.1f}x (target: {target}x)")


SECTIONS: list[Callable[[], None]] = [
    *(plain, reading, rings, small, large, thick, sharks),
    *(rules, memory, families, stress, warm),
]

if __name__ == "__main__":
    by_name = {section.__name__: section for section in SECTIONS}
    if not set(sys.argv[1:]) <= set(by_name):
        sys.exit(f"the sections are: edit build start {' '.join(by_name)} release")
    for chosen in sys.argv[1:] or by_name:
        print(by_name[chosen].__doc__, flush=True)
        by_name[chosen]()
