"""What an answer prints during a check, and what the check itself prints meanwhile."""

import io
import sys
import time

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


class Progress:
    """A line that counts what is done, shown only once the work has become slow."""

    def __init__(self, wording: str = "Checking: {:,} of {:,} cases") -> None:
        self._stream, self._wording, self._line = sys.stdout, wording, ""
        self._due = time.monotonic() + _PROGRESS_AFTER
        # Only a screen can rub the line out. In a file or a test's capture it would stay.
        is_notebook = type(self._stream).__module__.startswith(_KERNELS)
        self._is_screen = is_notebook or getattr(self._stream, "isatty", bool)()

    def update(self, done: int, cases: int) -> None:
        if self._is_screen and done and time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.5
            self._line = self._wording.format(done, cases)
            print(f"\r{self._line}", end="", file=self._stream, flush=True)

    def erase(self) -> None:
        if self._line:
            print(f"\r{' ' * len(self._line)}\r", end="", file=self._stream, flush=True)
