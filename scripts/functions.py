"""What `gridsmith stress` says of solutions that are functions. `docs/functions.md` defines the figures.

Each FOLDER has a problem's page as `page.txt`, and right solutions that are called `Solution.py`, `Solution.java`,
`Solution.cpp` or `Solution.js`. It may have wrong ones, whose names start with `wrong`.

    right    runs one right solution against another, in a pair of languages that changes from folder to folder
    wrong    runs each wrong solution against a right one in another language

Each input that a solution is failed on is printed, to be checked against the page.
"""

import argparse
import json
import shlex
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

LANGUAGES = ["py", "java", "cpp", "js"]
LONGEST_RUN = 120


def stress(command: list[str], solution: Path, reference: Path) -> tuple[str, str]:
    """How a run ends, and what shows why."""
    with tempfile.TemporaryDirectory() as records:
        words = [str(solution.parent / "page.txt"), str(solution), "--reference", str(reference), "--records", records]
        try:
            ended = subprocess.run(
                [*command, *words, "--json"], capture_output=True, text=True, timeout=LONGEST_RUN, check=False
            )
        except subprocess.TimeoutExpired:
            return "refused", "no end"
    if not ended.stdout:
        return "refused", ended.stderr.strip().rpartition("error: ")[2][:300]
    report = json.loads(ended.stdout)
    if ended.returncode == 1:
        failure = report["failure"] or {"input": report["notes"]}
        shown = {key: str(failure.get(key))[:200] for key in ["input", "expected", "actual"]}
        return "failed", f"{report['verdict']} {shown} {(failure.get('smaller') or {}).get('input', '')!r}"
    thin = report.get("thin") or ""
    has_no_verdict = any(words in thin for words in ["too few", "several outputs", "may not be legal", "the order"])
    doubtful = [breach["input"][:200] for breach in report["doubtful"]]
    return "no verdict" if has_no_verdict else "passed", f"{report['cases']} cases {thin} {doubtful or ''}"


def right_solutions(folder: Path, turn: int) -> list[Path]:
    """Those of `folder`, starting with another language at each `turn`."""
    found = [path for language in LANGUAGES if (path := folder / f"Solution.{language}").is_file()]
    start = turn % max(len(found), 1)
    return found[start:] + found[:start]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("way", choices=["right", "wrong"])
    parser.add_argument("folders", metavar="FOLDER", nargs="+", type=Path)
    parser.add_argument("--gridsmith", default="gridsmith", help="the program to measure")
    parser.add_argument("--flags", default="", help="further flags of `stress`")
    options = parser.parse_args()
    command = [options.gridsmith, "stress", *shlex.split(options.flags)]
    ends: Counter[str] = Counter()
    for turn, folder in enumerate(options.folders):
        right = right_solutions(folder, turn)
        for solution in right[:1] if options.way == "right" else sorted(folder.glob("wrong*")):
            reference = next((other for other in right if other.suffix != solution.suffix), None)
            end, why = stress(command, solution, reference) if reference else ("unpaired", "")
            ends[end] += 1
            print(f"{solution} against {reference and reference.suffix}: {end}: {why}", flush=True)
    print(", ".join(f"{count} {end}" for end, count in ends.most_common()))


if __name__ == "__main__":
    main()
