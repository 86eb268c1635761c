"""How `gridsmith harden` does on juries' packages. `docs/packages.md` defines the figures.

Each PACKAGE is a folder in the Kattis format. It is copied, and never changed.

    whole     hardens the package as it is, and then once more, which must add nothing
    hidden    takes away its secret tests and its rejected submissions, hardens the rest, and runs those on the result
"""

import argparse
import json
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

REJECTED = ["wrong_answer", "run_time_error", "time_limit_exceeded", "partially_accepted", "rejected"]
SOURCES = [".c", ".cc", ".cpp", ".java", ".py", ".py3"]


def report_of(gridsmith: str, *words: str | Path) -> tuple[Any, float]:
    """The JSON that a command prints, or None if it could not do its job, and its seconds."""
    started = time.monotonic()
    ended = subprocess.run([gridsmith, *words, "--json"], capture_output=True, text=True, check=False)
    if not ended.stdout:
        print(f"  refused: {ended.stderr.strip()[-300:]}")
    return json.loads(ended.stdout) if ended.stdout else None, time.monotonic() - started


def harden(gridsmith: str, package: Path) -> Any:
    report, seconds = report_of(gridsmith, "harden", package)
    if report:
        print(f"{package.name}: {len(report['added'])} tests added in {seconds:.0f} s", flush=True)
        for finding in report["findings"]:
            print(f"  {finding['check']}: {finding['message'][:200]}")
    return report


def whole(gridsmith: str, copy: Path) -> None:
    if harden(gridsmith, copy):
        again, _ = report_of(gridsmith, "harden", copy)
        print(f"  a second run adds {len(again['added'])}", flush=True)


def fails(gridsmith: str, package: Path, data: Path, source: Path, limit: list[str]) -> bool | None:
    """Whether the tests in `data` fail `source`, or None if it cannot be judged here."""
    language = ["--language", "pypy"] if source.suffix.startswith(".py") and shutil.which("pypy3") else []
    flags = ["--stop-at-first", "--no-allowance", *limit, *language]
    report, _ = report_of(gridsmith, "judge", package, data, source, *flags)
    verdict = report["solutions"][0]["verdict"] if report and "solutions" in report else "CE"
    return None if verdict == "CE" else verdict != "AC"


def hidden(gridsmith: str, original: Path, copy: Path) -> tuple[int, int]:
    """How many rejected submissions the new tests fail, and how many the jury's tests fail."""
    for file in (copy / "data/secret").rglob("*"):
        if file.suffix in (".in", ".ans", ".desc"):
            file.unlink()
    for folder in REJECTED:
        shutil.rmtree(copy / "submissions" / folder, ignore_errors=True)
    harden(gridsmith, copy)

    # The time limit is the one that follows from the jury's own data.
    audit, _ = report_of(gridsmith, "audit", original, "--effort", "0")
    seconds = audit and audit["time_limit_seconds"]
    limit = ["--time-limit", f"{round(1000 * seconds)}ms"] if seconds else []
    ours = theirs = 0
    for source in sorted(path for folder in REJECTED for path in (original / "submissions" / folder).glob("*")):
        if source.suffix not in SOURCES:
            continue
        if fails(gridsmith, original, copy / "data", source, limit):
            ours += 1
            theirs += 1
        elif fails(gridsmith, original, original / "data", source, limit):
            theirs += 1
            print(f"  only the jury's data fails {source.parent.name}/{source.name}", flush=True)
    print(f"  our tests fail {ours} of {theirs}", flush=True)
    return ours, theirs


def copy_package(package: Path, copy: Path) -> None:
    """Links within it stay links. One that leaves it, as to a contest's shared header, becomes the file itself."""
    shutil.copytree(package, copy, symlinks=True)
    for link in [path for path in package.rglob("*") if path.is_symlink()]:
        if link.is_file() and not link.resolve().is_relative_to(package):
            (copy / link.relative_to(package)).unlink()
            shutil.copy(link, copy / link.relative_to(package))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("way", choices=["whole", "hidden"])
    parser.add_argument("packages", metavar="PACKAGE", nargs="+", type=Path)
    parser.add_argument("--gridsmith", default="gridsmith", help="the program to measure")
    options = parser.parse_args()
    counts = []
    for package in (path.resolve() for path in options.packages):
        with tempfile.TemporaryDirectory() as scratch:
            copy = Path(scratch) / package.name
            copy_package(package, copy)
            if options.way == "whole":
                whole(options.gridsmith, copy)
            else:
                counts.append(hidden(options.gridsmith, package, copy))
    if counts:
        ours, theirs = (sum(column) for column in zip(*counts, strict=True))
        print(f"in all, our tests fail {ours} of the {theirs} that our tests or the jury's fail")


if __name__ == "__main__":
    main()
