"""Ending every process that a student's program started."""

from contextlib import suppress

import psutil


def end_tagged(variable: str, tag: str) -> None:
    """A process can outlive its parent and leave its group, but it keeps its environment."""
    while strays := [
        process
        for process in psutil.process_iter(["environ"])
        if (process.info["environ"] or {}).get(variable) == tag
    ]:
        for process in strays:
            with suppress(psutil.Error):
                process.kill()


def end_family(pid: int) -> None:
    """End a process that is still running, and everything below it."""
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in [*parent.children(recursive=True), parent]:
            with suppress(psutil.Error):
                process.kill()
