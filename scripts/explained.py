"""How well `gridsmith explain` names the faulty line and mends it. `docs/explain.md` defines the figures.

Each FOLDER holds one problem, as for `trust.py`. Beside that it has:

    faulty/NAME     the numbers of the faulty lines of `wrong/NAME`, counted from 1
    accepted/NAME   its author's own fixed version, if there is one

A folder with no `samples/` is named after a built-in problem, and needs no accepted program.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from trust import PATIENCE_SECONDS, add_common_arguments, measure_all, reference_for, statement_of

FURTHER_SEED = "77"


@dataclass
class Result:
    program: str
    faulty: list[int]
    seconds: float
    is_caught: bool = False
    lines: list[int] = field(default_factory=list)
    has_fix: bool = False
    # Whether the fix passes a further `stress` against the author's own, where there is one.
    agrees: bool | None = None
    report: str = ""

    def is_within(self, places: int) -> bool:
        return any(line in self.faulty for line in self.lines[:places])


def run(options: argparse.Namespace, command: str, folder: Path, words: list[str]) -> tuple[int, str]:
    """The exit status and the output of `command` on the problem in `folder`."""
    problem = [folder.name]
    if (folder / "samples").is_dir():
        statement = statement_of(folder)
        problem = [f"{folder}/samples/", "--no-catalogue", *(["--statement", str(statement)] if statement else [])]
    with tempfile.TemporaryDirectory() as records:
        line = [options.gridsmith, command, *problem, *words, "--json", "--records", records]
        try:
            ended = subprocess.run(line, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False)
        except subprocess.TimeoutExpired:
            return 2, "no end"
    return ended.returncode, ended.stdout if ended.returncode in (0, 1) else ended.stderr


def agrees(options: argparse.Namespace, program: Path, patch: Path) -> bool | None:
    folder = program.parent.parent
    own_fix = folder / "accepted" / program.name
    if not own_fix.exists():
        return None
    fixed = patch.with_name(program.name)
    subprocess.run(["patch", "--quiet", "--binary", "--output", fixed, program, patch], check=True)
    words = [str(fixed), "--reference", str(own_fix), "--seed", FURTHER_SEED, *shlex.split(options.further_flags)]
    return run(options, "stress", folder, words)[0] == 0


def measure(program: Path, options: argparse.Namespace) -> Result:
    folder = program.parent.parent
    faulty = [int(word) for word in (folder / "faulty" / program.name).read_text().split()]
    with tempfile.TemporaryDirectory() as scratch:
        patch = Path(scratch) / "fix.diff"
        reference = ["--reference", str(reference_for(program))] if (folder / "samples").is_dir() else []
        started = time.monotonic()
        status, report = run(options, "explain", folder, [str(program), *reference, "--patch", str(patch)])
        result = Result(str(program), faulty, time.monotonic() - started, report=report)
        explained = json.loads(report) if status == 1 and report else {}
        if explained.get("failure"):
            result.is_caught = True
            result.lines = [suspect["line"] for suspect in explained["lines"]]
            result.has_fix = explained["fix"] is not None
            result.agrees = agrees(options, program, patch) if result.has_fix else None
    return result


def share(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


def summarise(results: list[Result]) -> None:
    caught = [result for result in results if result.is_caught]
    print(f"caught: {share(len(caught), len(results))}")
    for places in 1, 3, 5:
        print(
            f"the faulty line is in the first {places}: {share(sum(r.is_within(places) for r in caught), len(caught))}"
        )
    print(f"no line is named: {share(sum(not result.lines for result in caught), len(caught))}")
    print(f"a fix is shown: {share(sum(result.has_fix for result in caught), len(caught))}")
    checked = [result.agrees for result in caught if result.agrees is not None]
    print(f"it agrees with the author's: {share(sum(checked), len(checked))}")
    if caught:
        print(f"median run on those caught: {statistics.median(result.seconds for result in caught):.1f} s")
    print(f"longest run: {max(result.seconds for result in results):.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    add_common_arguments(parser)
    parser.add_argument("--further-flags", default="", help="for the `stress` that checks a fix")
    summarise(list(measure_all("wrong", measure, parser.parse_args())))


if __name__ == "__main__":
    main()
