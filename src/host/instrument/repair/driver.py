# What runs edited copies of a Python source, many in one process; driver.rs has the protocol. It ends the process
# before the text that follows it.
def _gs_drive() -> None:
    # The built-in module is loaded already, and `signal` would take longer than many runs.
    import _signal
    import os
    import sys

    class TooLong(BaseException):
        pass

    def interrupt(*_: object) -> None:
        raise TooLong

    def allow(seconds: float) -> None:
        """The second timer ends the process, where a run catches the exception or is in one long operation."""
        if hasattr(_signal, "setitimer"):
            _signal.signal(_signal.SIGPROF, interrupt)
            _signal.setitimer(_signal.ITIMER_PROF, seconds)
            _signal.setitimer(_signal.ITIMER_VIRTUAL, 2 * seconds)

    def run(source: bytes, seconds: float) -> bool:
        """Whether `source` ends cleanly."""
        namespace = {"__name__": "__main__"}
        try:
            allow(seconds)
            try:
                if source not in compiled:
                    compiled[source] = compile(source, "main.py", "exec", dont_inherit=True)
                exec(compiled[source], namespace)  # noqa: S102 - running the program is the job
            except SystemExit as leaving:
                if leaving.code:
                    raise
            if "threading" in sys.modules:
                for thread in sys.modules["threading"].enumerate()[1:]:
                    thread.join()
            if "atexit" in sys.modules:
                sys.modules["atexit"]._run_exitfuncs()
            sys.stdout.flush()
            allow(0)
        except BaseException:  # noqa: BLE001 - whatever it is, the edit has failed
            allow(0)
            if "threading" in sys.modules and sys.modules["threading"].active_count() > 1:
                os._exit(1)
            return False
        finally:
            namespace.clear()
        return True

    def refill(file: int, text: bytes) -> None:
        os.ftruncate(file, 0)
        os.lseek(file, 0, os.SEEK_SET)
        os.write(file, text)
        os.lseek(file, 0, os.SEEK_SET)

    compiled = {b"": compile("", "main.py", "exec")}
    results = os.dup(1)
    flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
    given, printed = os.open("gridsmith.in", flags), os.open("gridsmith.out", flags)
    deepest = sys.getrecursionlimit()
    with open("gridsmith.control", "rb") as control:
        while header := control.readline().split():
            source, text = control.read(int(header[1])), control.read(int(header[2]))
            sys.stdin = sys.stdout = None
            refill(given, text)
            refill(printed, b"")
            os.dup2(given, 0)
            os.dup2(printed, 1)
            sys.stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115 - the program owns it
            sys.stdout = open(1, "w", encoding="utf-8", closefd=False)  # noqa: SIM115
            sys.setrecursionlimit(deepest)
            is_clean = run(source, float(header[0]))
            os.lseek(printed, 0, os.SEEK_SET)
            output = os.read(printed, os.fstat(printed).st_size).hex() if is_clean else "-"
            os.write(results, f"={output}\n".encode())
    os._exit(0)


_gs_drive()
