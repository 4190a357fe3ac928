"""What an answer prints during a check, and what the check itself prints meanwhile."""

import io
import sys
from threading import RLock
from typing import Any

from tqdm import tqdm

MOST_KEPT, MOST_SHOWN = 1_000_000, 600  # Characters.

_PROGRESS_AFTER = 2.0
_KERNELS = ("ipykernel", "pyodide_kernel")


class Printed(io.StringIO):
    """Keeps the start of what is printed and drops the rest, however much there is."""

    is_cut_short = False

    def write(self, text: str) -> int:
        room = max(MOST_KEPT - self.tell(), 0)
        self.is_cut_short |= len(text) > room
        super().write(text[:room])
        return len(text)

    def clear(self) -> None:
        self.is_cut_short = False
        self.seek(0)
        self.truncate()


class Progress(tqdm):  # type: ignore[type-arg]
    """A line that counts what is done, shown only once the work has become slow."""

    monitor_interval = 0  # JupyterLite has no threads.

    def __init__(self, wording: str) -> None:
        # Only a screen can rub the line out. In a file or a test's capture it would stay.
        is_notebook = type(sys.stdout).__module__.startswith(_KERNELS)
        is_screen = is_notebook or getattr(sys.stdout, "isatty", bool)()
        line: Any = {"file": sys.stdout, "bar_format": wording, "leave": False, "position": 0}
        super().__init__(total=0, disable=not is_screen, delay=_PROGRESS_AFTER, miniters=0, **line)


Progress.set_lock(RLock())  # Its own is for sharing a screen between processes, and starts one.
