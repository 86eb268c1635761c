"""Calls a solution that is a function. mod.rs has the protocol, and driver.rs adds the line that starts `main`."""

import bisect
import collections
import copy
import functools
import heapq
import itertools
import json
import math
import operator
import os
import random
import re
import string
import sys
import typing

# LeetCode imports all the names of these, and lets a solution recurse this deep.
MODULES = [typing, string, re, collections, heapq, bisect, copy, math, random, itertools, functools, operator]
DEEPEST = 550_000


@functools.lru_cache
def library(has_sorted_containers: bool) -> "dict[str, typing.Any]":
    """The names that a solution has with no import. None hides a built-in one, as `math.pow` would."""
    names: dict[str, typing.Any] = {"sys": sys, "json": json}
    for module in MODULES:
        names.update((name, vars(module)[name]) for name in getattr(module, "__all__", vars(module)) if name[0] != "_")
    names.update((module.__name__, module) for module in MODULES)
    if has_sorted_containers:
        try:
            names.update(vars(__import__("sortedcontainers")))
        except ImportError as error:
            sys.exit(f"{sys.executable}: {error}")
    built_in = vars(sys.modules["builtins"])
    return {name: value for name, value in names.items() if name not in built_in}


def result_of(function: typing.Any, returned: object, arguments: "list[object]") -> object:
    """What a function gives that has `returned` this. One that returns nothing has changed its first list."""
    declared = getattr(function, "__annotations__", {}).get("return", "nothing")
    if declared in (None, "None") or (declared == "nothing" and returned is None):
        return next((argument for argument in arguments if isinstance(argument, list)), None)
    return returned


def run(source: str, path: str, owner: str, name: str, arity: int) -> None:
    results = sys.stdout
    values = [json.loads(line) for line in sys.stdin if line.strip()]
    module = sys.modules["solution"] = type(sys)("solution")
    names = vars(module)
    if owner:
        is_named = any(f"Sorted{kind}" in source for kind in ("List", "Dict", "Set"))
        names.update(library(is_named and "class Sorted" not in source))
        sys.setrecursionlimit(DEEPEST)
    else:
        names.update((name, value) for name, value in library(False).items() if name in source)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), names)  # noqa: S102 - running the program is the job
        for start in range(0, len(values), arity):
            function = getattr(names[owner](), name) if owner else names[name]
            arguments = values[start : start + arity]
            result = result_of(function, function(*arguments), arguments)
            text = json.dumps(result, separators=(",", ":"), default=list)
            print(f"\n\x1egridsmith-result {text}", file=results)
    except Exception as error:  # noqa: BLE001 - it is shown from the solution's own frames on
        frames = error.__traceback__
        __import__("traceback").print_exception(type(error), error, frames and frames.tb_next)
        sys.exit(1)


def main(file: str, owner: str, name: str, arity: int) -> None:
    path = os.path.join(os.path.dirname(__file__), file)
    with open(path, encoding="utf-8") as opened:
        source = opened.read()
    run(source, path, owner, name, arity)
