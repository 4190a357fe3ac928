"""Where a kernel that marks differs from the student's own, to protect the teacher's machine."""

import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

from IPython.core.magics.script import ScriptMagics
from IPython.utils.text import SList

_LARGEST_FILE = 100 * 2**20
_REFUSED = "has a shell command, which was not run"


def take_precautions(shell: Any, tell: Callable[..., None]) -> None:
    def refuse_output(_command: str, split: bool = True, **_: Any) -> Any:
        tell(stopped=_REFUSED)  # An answer may have needed what it printed.
        return SList() if split else ""

    shell.system, shell.getoutput = lambda *_, **__: tell(error=_REFUSED), refuse_output
    ScriptMagics.shebang = shell.system  # type: ignore[method-assign]
    shell.register_magic_function(shell.system, "cell", "script")
    shell.ask_exit = lambda: tell(error="called exit(), which was ignored")
    shell.display_pub.publish = lambda *_, **__: None
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
    sys.dont_write_bytecode = True  # Or a module rewritten within a second would not reload.
    if sys.platform != "win32":
        import resource

        for kind, most in [(resource.RLIMIT_FSIZE, _LARGEST_FILE), (resource.RLIMIT_CORE, 0)]:
            hard = resource.getrlimit(kind)[1]
            resource.setrlimit(kind, (most if hard < 0 else min(most, hard), hard))
        threading.Thread(target=_end_with_the_marker, args=[os.dup(0)], daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)


def _end_with_the_marker(pipe: int) -> None:
    """The pipe closes when the marker ends, even if it is killed with no chance to tidy up."""
    os.read(pipe, 1)
    os.killpg(0, signal.SIGKILL)
