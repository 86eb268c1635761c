"""How far `gridsmith stress` can be trusted on people's own programs. `docs/samples.md` defines the figures.

Each FOLDER holds one problem:

    samples/        its published samples
    statement.*     its statement, if there is one
    validator       a program that exits with 0 on a legal input, or `validator.py`
    accepted/       accepted programs
    wrong/          wrong programs, if there are any

The reference of a program is the next accepted one by name. One of the same name, such as its author's own fix, serves
only where there is no other.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TypeVar

PATIENCE_SECONDS = 120

Measured = TypeVar("Measured")


class Outcome(StrEnum):
    PASSED = "passed"
    LEGAL = "failed on a legal input"
    ILLEGAL = "failed on an illegal input"
    REFUSED = "refused"


@dataclass
class Result:
    program: str
    reference: str
    outcome: Outcome
    seconds: float
    # What `stress` printed, and the validator's objection.
    report: str
    objection: str = ""


def reference_for(program: Path) -> Path:
    accepted = sorted((program.parent.parent / "accepted").iterdir())
    later = [other for other in accepted if other.stem > program.stem]
    return (later or accepted)[0]


def statement_of(folder: Path) -> Path | None:
    return next(folder.glob("statement.*"), None)


def objection(folder: Path, text: str) -> str | None:
    """Why the problem's validator rejects the input `text`, if it does."""
    script = folder / "validator.py"
    command = [sys.executable, str(script)] if script.exists() else [str(folder / "validator")]
    checked = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    return None if checked.returncode == 0 else checked.stderr.strip().split("\n")[-1]


def measure(program: Path, options: argparse.Namespace) -> Result:
    folder = program.parent.parent
    reference = reference_for(program)
    command = [options.gridsmith, "stress", f"{folder}/samples/", str(program), "--reference", str(reference), "--json"]
    statement = statement_of(folder)
    if statement and options.statement == "file":
        command += ["--statement", str(statement)]
    elif statement and options.statement == "pasted":
        command += ["--constraints", statement.read_text()]
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as records:
        command += ["--records", records, *shlex.split(options.flags)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            try:
                stdout, stderr = process.communicate(timeout=PATIENCE_SECONDS)
            except subprocess.TimeoutExpired:
                process.terminate()
                process.communicate()
                return Result(str(program), reference.name, Outcome.REFUSED, PATIENCE_SECONDS, "no end")
    result = Result(str(program), reference.name, Outcome.PASSED, time.monotonic() - started, stdout)
    if process.returncode == 0:
        return result
    failure = json.loads(stdout).get("failure") if process.returncode == 1 else None
    if failure is None:
        result.outcome = Outcome.REFUSED
        result.report = stdout + stderr
        return result
    why = objection(folder, failure["input"])
    result.outcome = Outcome.LEGAL if why is None else Outcome.ILLEGAL
    result.objection = why or ""
    return result


def summarise(results: list[Result]) -> None:
    tally = Counter(result.outcome for result in results)
    for outcome in Outcome:
        print(f"{outcome}: {tally[outcome]} of {len(results)} ({100 * tally[outcome] / len(results):.1f}%)")
    found = [result for result in results if result.outcome == Outcome.LEGAL]
    for suffix in sorted({Path(result.program).suffix for result in found}):
        median = statistics.median(result.seconds for result in found if result.program.endswith(suffix))
        print(f"median time to a finding in {suffix}: {median:.1f} s")
    print(f"longest run: {max(result.seconds for result in results):.1f} s")


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folders", metavar="FOLDER", nargs="+", type=Path, help="a problem, or one program of one")
    parser.add_argument("--gridsmith", default="gridsmith")
    parser.add_argument("--at-once", type=int, default=1, help="more than one run at a time distorts the figures")
    parser.add_argument("--log", type=argparse.FileType("w"), help="gets each result as a line of JSON")


def measure_all(
    sort: str, measure_one: Callable[[Path, argparse.Namespace], Measured], options: argparse.Namespace
) -> Iterator[Measured]:
    """The result of each program in the folders' subfolder `sort`. It is a dataclass."""
    programs: list[Path] = []
    for path in options.folders:
        programs += [path] if path.is_file() else sorted(path.glob(f"{sort}/*"))
    if not programs:
        sys.exit(f"no FOLDER has a program in {sort}/")
    with ThreadPoolExecutor(options.at_once) as pool:
        for result in pool.map(lambda program: measure_one(program, options), programs):
            if options.log:
                print(json.dumps(vars(result)), file=options.log, flush=True)
            yield result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", choices=["wrong", "accepted"])
    add_common_arguments(parser)
    parser.add_argument("--statement", choices=["file", "pasted", "none"], default="file")
    parser.add_argument("--flags", default="--no-catalogue", help="for each `stress`")
    options = parser.parse_args()

    wanted = Outcome.LEGAL if options.programs == "wrong" else Outcome.PASSED
    results = []
    for result in measure_all(options.programs, measure, options):
        results.append(result)
        if result.outcome != wanted:
            print(f"{result.program}: {result.outcome} {result.objection}", flush=True)
    summarise(results)


if __name__ == "__main__":
    main()
