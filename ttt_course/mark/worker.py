"""The process in which a student's code runs. It reads the file "job" and writes to "log"."""

import json
import os
import signal
import sys
import threading
from pathlib import Path
from typing import Any

from ..breakit import review

_LARGEST_FILE = 100 * 2**20


def main() -> None:
    job = json.loads(Path("job").read_text())
    log = Path("log").open("a", buffering=1)  # noqa: SIM115
    me = os.getpid()

    def tell(**event: Any) -> None:
        if os.getpid() != me:
            os._exit(0)  # A copy that the student's code forked.
        log.write(json.dumps(event) + "\n")

    if "cells" in job:
        from .lesson import mark_notebook  # Only here: a game has no need of IPython.
    teachers = Path("lessons").resolve()
    _seal_off()
    os.chdir(Path("work", job["folder"]))
    if "cells" in job:
        sys.dont_write_bytecode = True  # Or a module rewritten within a second would not reload.
        tell(result=mark_notebook(job, tell, teachers))
    elif "game" in job["settled"]:
        tell(result=["could not judge", f"break-it {job['settled']['game']['lost']}."])
    else:
        tell(step="game", limit=60 * job["seconds"])
        found = review([sys.executable, os.path.join(".", job["game"])], seconds=job["seconds"])
        tell(result=[found.verdict, str(found)])
    os._exit(0)  # Without waiting for any threads that the student started.


def _seal_off() -> None:
    """Nothing is read, what is printed is dropped, and files stay small."""
    threading.Thread(target=_end_with_the_marker, args=[os.dup(0)], daemon=True).start()
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nothing, stream)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    if sys.platform != "win32":
        import resource

        for kind, most in [(resource.RLIMIT_FSIZE, _LARGEST_FILE), (resource.RLIMIT_CORE, 0)]:
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if hard < 0 else min(most, hard), hard))


def _end_with_the_marker(pipe: int) -> None:
    """The pipe closes when the marker ends, even if it is killed with no chance to tidy up."""
    if sys.platform != "win32":  # On Windows, a waiting read can stall the loading of libraries.
        os.read(pipe, 1)
        os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
