"""waits.py SECTION [BINARY] times one of the waits that a user sees, on all cores. BINARY is the released gridsmith."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from common import ISLAND, TOP, measure

EDITS = 8
FIRST_SETTLED_EDIT = 4
"""The library is precompiled during the edits before this one."""
BUILT = ["boj-4179", "boj-1194", "boj-2573"]
STARTS = 200


class Wait(NamedTuple):
    printed: float
    """The seconds until the first line of standard output."""
    ended: float


def wait(command: Sequence[str | Path], cache: str, status: int = 0) -> Wait:
    """One run of a command that must end with this `status`."""
    started = time.monotonic()
    variables = os.environ | {"XDG_CACHE_HOME": cache}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=variables) as process:
        moments = [time.monotonic() for _ in process.stdout or []]
    ended = time.monotonic()
    if process.returncode != status:
        sys.exit(f"{command} ended with {process.returncode}")
    return Wait(min(moments, default=ended) - started, ended - started)


def wrong_version(right: Path, edit: int) -> str:
    """A source with the whole library, which counts each step into the third row twice."""
    text = re.sub(r"(?m)^#include.*\n", "", right.read_text())
    text = text.replace("steps + 1}", "steps + 1 + (nr == 2)}")
    return f"#include <bits/stdc++.h>\n{text}// Edit {edit}.\n"


def edit() -> None:
    """From an edit of a wrong C++ solution to its shrunk finding, against one `g++ -O2` (target: 1 times as long)"""
    right = TOP / "tests/references/boj-1194.cpp"
    Path("samples").mkdir()
    for seed in range(3):
        sample = measure(
            ["gridsmith", "gen", "boj-1194", "islands", "--max-size", "6x7", "--seed", str(seed)], 1
        ).output
        Path(f"samples/{seed}.in").write_text(sample)
        Path(f"samples/{seed}.out").write_text(
            measure(["gridsmith", "solve", "boj-1194", f"samples/{seed}.in"], 1).output
        )
    problems = {"a built-in problem": ["boj-1194"], "samples and a reference": ["samples", "--reference", str(right)]}
    for name, problem in problems.items():
        with TemporaryDirectory() as cache:
            ratios = []
            for number in range(EDITS):
                Path("mine.cpp").write_text(wrong_version(right, number))
                ours = wait(["gridsmith", "stress", *problem, "mine.cpp", "--records", f"{cache}/records"], cache, 1)
                compiler = wait(["g++", "-O2", "mine.cpp", "-o", "mine"], cache).ended
                ratios.append(Wait(ours.printed / compiler, ours.ended / compiler))
        printed, ended = (median(column) for column in zip(*ratios[FIRST_SETTLED_EDIT:], strict=True))
        first = ", ".join(f"{ratio.printed:.1f}" for ratio in ratios[:FIRST_SETTLED_EDIT])
        print(f"  {name:24} {printed:.2f} times as long, and {ended:.2f} to the end; at first {first}", flush=True)


def start() -> None:
    """`solve` on two cells, against an empty C program (target: 2 times as long)"""
    Path("empty.c").write_text("int main(void) { return 0; }\n")
    subprocess.run(["gcc", "-O2", "-o", "empty", "empty.c"], check=True)
    Path("two.in").write_text("1 2\nLL\n")
    empty = measure(["./empty"], starts=STARTS).seconds
    for words in ["--version"], ["solve", ISLAND, "two.in", "--jobs", "1"], ["solve", ISLAND, "two.in"]:
        ours = measure(["gridsmith", *words], starts=STARTS).seconds
        print(f"  {' '.join(words):40} {ours / STARTS * 1e3:5.2f} ms {ours / empty:4.1f} times as long")


def first_build(released: str) -> None:
    """A first `build` from a C++ reference, with an empty cache: now, the release (target: 3x)"""
    for problem in BUILT:
        times = []
        for binary in "gridsmith", released:
            with TemporaryDirectory() as cache:
                reference = TOP / f"tests/references/{problem}.cpp"
                times.append(
                    wait([binary, "build", problem, "--reference", reference, "-o", f"{cache}/data"], cache).ended
                )
        print(f"  {problem:22} {times[0]:6.1f} s {times[1]:6.1f} s {times[1] / times[0]:5.1f}x", flush=True)


if __name__ == "__main__":
    sections: dict[str, Callable[..., None]] = {"edit": edit, "start": start, "build": first_build}
    section = sections[sys.argv[1]]
    print(section.__doc__, flush=True)
    section(*sys.argv[2:])
