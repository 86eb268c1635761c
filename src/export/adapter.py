#!/usr/bin/env python3
"""Written by gridsmith. The judge passes the input, the answer and the output, in that order.

This hands them to the checker in SOURCE as it expects them, and translates its exit status.
"""

import os
import sys

IS_KATTIS: bool = False
PRINTS_SCORE: bool = False
SOURCE: str = ""


def run_checker() -> object:
    given, answer, output = sys.argv[1:4]
    sys.argv[1:] = [given, answer, "./"] if IS_KATTIS else [given, output, answer]
    if IS_KATTIS:
        os.dup2(os.open(output, os.O_RDONLY), 0)
    try:
        exec(compile(SOURCE, "checker.py", "exec"), {"__name__": "__main__"})  # noqa: S102
    except SystemExit as ending:
        # As in Python itself, an exit with a message has the status 1.
        return 1 if isinstance(ending.code, str) else ending.code or 0
    return 0


def main() -> None:
    score, message = os.dup(1), os.dup(2)
    if PRINTS_SCORE:
        # Contestants would see what the checker says.
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    status = run_checker()
    is_right = status == (42 if IS_KATTIS else 0)
    is_wrong = status in ((43,) if IS_KATTIS else (1, 2, 4, 7, 8))
    if PRINTS_SCORE and (is_right or is_wrong):
        os.write(score, b"1.0\n" if is_right else b"0.0\n")
        os.write(message, b"translate:success\n" if is_right else b"translate:wrong\n")
        return
    sys.exit(0 if is_right else 1 if is_wrong else 3)


main()
