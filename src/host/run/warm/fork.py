"""The warm server for Python and PyPy: fork.py PROGRAM. mod.rs has the protocol.

It compiles the program once and forks for each case. It never touches the standard streams itself.
"""

import gc
import io
import os
import sys

REQUESTS, REPLIES = 100, 101

# Loaded before the fork, if the program names them. None keeps state that a case could see.
SHAREABLE = {
    *("array", "atexit", "bisect", "collections", "collections.abc", "copy", "dataclasses", "decimal", "enum"),
    *("fractions", "functools", "heapq", "itertools", "json", "math", "operator", "pprint", "queue", "random"),
    *("re", "string", "threading", "time", "typing"),
}

WRITERS = {io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom}

# The words with which a program starts a thread that nothing waits for. It would race with the end of the run.
UNWAITED = (b"daemon", b"setDaemon", b"start_new_thread")


def reply(failed: bool, seconds: float, kilobytes: int) -> None:
    numbers = (failed, int(seconds * 1e6), kilobytes)
    os.write(REPLIES, b"".join(number.to_bytes(8, sys.byteorder) for number in numbers))


def serve() -> None:
    """Returns only in a child."""
    # The first call imports a module.
    __import__("resource")
    if hasattr(gc, "freeze"):
        gc.collect()
        gc.freeze()
    reply(False, 0, 0)
    while os.read(REQUESTS, 1):
        child = os.fork()
        if child == 0:
            os.close(REQUESTS)
            os.close(REPLIES)
            return
        _, status, usage = os.wait4(child, 0)
        reply(status != 0, usage.ru_utime + usage.ru_stime, usage.ru_maxrss)
    os._exit(0)


def flush() -> None:
    for stream in sys.stdout, sys.stderr, sys.__stdout__:
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def has_own_writer() -> bool:
    """Whether the program holds an open file, whose fate depends on the order in which all is taken apart."""
    standard = (sys.__stdout__, sys.__stderr__, getattr(sys.__stdout__, "buffer", None))
    for value in gc.get_objects():
        if type(value) in WRITERS and value not in standard and is_writing(value):
            return True
    return False


def is_writing(file: io.IOBase) -> bool:
    try:
        return not file.closed and file.writable()
    except ValueError:
        # It has been detached from its buffer.
        return False


def leave_quickly() -> None:
    """Ends as CPython does, but takes apart only the program's own module. The rest would take longer than a case."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    if "atexit" in sys.modules:
        sys.modules["atexit"]._run_exitfuncs()
    flush()
    del sys.modules["__main__"]
    gc.collect()
    flush()
    os._exit(0)


def main() -> None:
    path = sys.argv[1]
    sys.argv, sys.path[0] = [path], os.path.dirname(path)
    with open(path, "rb") as file:
        text = file.read()
    if any(word in text for word in UNWAITED):
        sys.exit("\ndeclined: it may leave a thread running")
    code = compile(text, path, "exec", dont_inherit=True)
    beside = {name.removesuffix(".py") for name in os.listdir(sys.path[0])}
    if not beside & SHAREABLE:
        for name in SHAREABLE.intersection(code.co_names):
            __import__(name)
    serve()
    # Made after the fork: what is frozen is never collected, and so a file that it held would not be flushed.
    sys.modules["__main__"] = type(sys)("__main__")
    vars(sys.modules["__main__"]).update(__file__=path, __builtins__=sys.modules["builtins"], __annotations__={})
    modules = len(sys.modules)
    try:
        exec(code, vars(sys.modules["__main__"]))  # noqa: S102 - running the program is the job
    except SystemExit as leaving:
        if leaving.code is not None and not (isinstance(leaving.code, int) and leaving.code == 0):
            raise
    if sys.implementation.name == "cpython" and len(sys.modules) == modules and not has_own_writer():
        leave_quickly()


main()
