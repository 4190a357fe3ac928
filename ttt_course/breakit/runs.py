"""What one run of a program printed, and how it ended."""

import re
from typing import NamedTuple

from ttt.errors import printable

from .report import Keys

# How language runtimes, rather than programs, announce an error that nobody caught.
_STACK_TRACE = re.compile(
    r"^Traceback \(most|^Exception in thread|panicked at|^panic: |^Unhandled exception"
    r"|^terminate called|^\s+at .*:\d+\)?\s*$|:\d+:in [`']| at \S+ line \d+",
    re.MULTILINE,
)
_LIBRARY = re.compile(r"<frozen|site-packages|[/\\]lib[/\\]", re.IGNORECASE)


class Trouble(NamedTuple):
    """A "Crash" or a "Hang", and the evidence."""

    kind: str
    evidence: str

    @property
    def cause(self) -> str:
        """The evidence without its details, such as "ValueError"."""
        return self.evidence.partition(": ")[0]


STALLED = Trouble("Hang", "it neither reads on nor finishes")


class ProgramRun(NamedTuple):
    keys: Keys
    read: int  # How many of the keys it took.
    replies: tuple[str, ...]  # Cut where Enter was pressed, unless it held its output back.
    errors: str
    status: int | None  # None if it had to be stopped.
    flooded: bool
    pauses: tuple[float, ...]  # Seconds before each line was read, and before the end.
    is_busy: bool = False  # Whether it was computing, and not asleep, when it had to be stopped.

    @property
    def reads_on(self) -> bool:
        """Whether it took a line after its keys. Only ConsoleReferee.watch offers one."""
        return self.read > len(self.keys)

    @property
    def trouble(self) -> Trouble | None:
        if self.flooded:
            return Trouble("Hang", "it prints without end")
        if self.status is None:
            return STALLED
        if self.status != 0 and _STACK_TRACE.search(self.errors):
            return Trouble("Crash", self.last_error)
        # Killed by a signal, seen directly or through a shell; or a Windows fault code.
        if self.status < 0 or self.status in (132, 134, 135, 136, 139) or self.status >= 0xC0000000:
            return Trouble("Crash", f"it dies with status {self.status}")
        return None

    @property
    def last_error(self) -> str:
        """The line of standard error that says most, and where in the program it points."""
        lines = [line for line in self.errors.splitlines() if line[:1].strip()]
        named = [line for line in lines if re.search("Error|Exception|panic|error:", line)]
        message = (named or lines or [self.errors])[-1].strip()
        message = printable(message if len(message) < 160 else message[:80] + "...")
        frames = re.findall(r'File "(.*)", line (\d+)', self.errors)
        places = [number for file, number in frames if not _LIBRARY.search(file)]
        places = places or re.findall(r"\.(?:[cm]?js|java):(\d+)", self.errors)[:1]
        return f"{message} (line {places[-1]})" if places else message


def split_replies(printed: bytes, breaks: list[int]) -> tuple[str, ...]:
    """Plain text, cut at the breaks. They mean nothing if no prompt came before the first."""
    starts = [0, *breaks] if breaks and breaks[0] else [0]
    parts = (printed[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True))
    uncoloured = (re.sub(r"\x1b\[[0-9;]*m", "", part.decode(errors="replace")) for part in parts)
    return tuple(re.sub(r"\x1b(\[[0-9;?]*[A-Za-z]|c)|\r\n?", "\n", text) for text in uncoloured)
