"""ttt break-it: the colleague who tries to break your console game."""

import argparse
import os
import re
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from numbers import Real
from pathlib import Path

from ttt.errors import BadValue, excerpt
from ttt.squares.marks import CROSSES, NAMES, NOUGHTS
from ttt.stopping import stoppable

from .report import Review

_STATUS = {"unbroken": 0, "broken": 1, "cannot start": 2, "could not judge": 3}


def review(
    command: Sequence[str],
    *,
    seconds: float = 10,
    names: Sequence[str] | None = None,
    cwd: str | os.PathLike[str] | None = None,
) -> Review:
    """Try the game that a command starts. `seconds` is the longest wait for one answer."""
    from .process import Program  # Only here: a browser has no processes.
    from .trials import try_everything

    if isinstance(command, str) or not command:
        raise BadValue('The command is a list of words, such as ["python", "my_game.py"].')
    players = _two_names((NAMES[CROSSES], NAMES[NOUGHTS]) if names is None else names)
    with Program(command, _wait(seconds), cwd) as program:
        return try_everything(program, players)


def break_it(
    filename: str | os.PathLike[str], names: Sequence[str] | None = None, *, seconds: float = 10
) -> None:
    """Try to break the console game in a Python file, and print what was found.

    `names` are what it calls its players, and `seconds` is the longest wait for one answer.
    """
    if not _can_start_programs():
        print("break-it has to start your game as a program, which cannot be done here.")
    elif not Path(filename).is_file():
        print(f"There is no file called {filename} in this folder.")
    else:
        with stoppable("There is no verdict yet. A game that pauses or hangs can take minutes."):
            print(review([sys.executable, os.fspath(filename)], seconds=seconds, names=names))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Give the break-it command its help and its flags."""
    parser.usage = "ttt break-it [-h] [--seconds S] [--names A B] -- COMMAND..."
    parser.description = (
        "Play a console game and try to break it. The game must be for two people, read one "
        "move (1 to 9) a line from the start, always let the same player begin, and end by "
        "naming the winner or announcing a draw. This is no sandbox: the command runs many "
        "times, several at once, with all your permissions, so run only code that you trust."
    )
    parser.epilog = "Exit status: 0 unbroken, 1 broken, 2 cannot start, 3 could not judge."
    flag = parser.add_argument
    about = "the longest wait for an answer to one line (default 10)"
    flag("--seconds", type=_seconds, default=10, metavar="S", help=about)
    about = "what the game calls its players (default NOUGHTS CROSSES)"
    flag("--names", nargs=2, metavar=("A", "B"), help=about)
    flag("command", nargs=argparse.REMAINDER, metavar="COMMAND", help="such as: python my_game.py")


def run(options: argparse.Namespace, parser: argparse.ArgumentParser) -> int:
    """Carry out the break-it command, and return its exit status."""
    command = options.command[1:] if options.command[:1] == ["--"] else options.command
    if not command:
        parser.error("break-it needs a command, as in: ttt break-it -- python my_game.py")
    try:
        names = options.names and _two_names(options.names)
    except ValueError as reason:
        parser.error(str(reason))
    # Being told to stop must clean up just as Ctrl-C does.
    for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):
        signal.signal(getattr(signal, name), signal.default_int_handler)
    print("Playing whole games, then slipping in bad input...\n", flush=True)
    result = review(command, seconds=options.seconds, names=names)
    print(result)
    return _STATUS[result.verdict]


def _can_start_programs() -> bool:
    try:
        import_module("psutil")
    except ImportError:
        return False
    return sys.platform != "emscripten"


def _two_names(names: Sequence[str]) -> tuple[str, str]:
    given = [] if isinstance(names, str) else [str(name).strip() for name in names]
    if len(given) != 2 or not all(given) or given[0].lower() == given[1].lower():
        raise BadValue(f"Give two different names, such as X and O, not {excerpt(names)}.")
    return given[0], given[1]


def _wait(seconds: float) -> float:
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if not (is_number and 0 < seconds <= sys.float_info.max):
        raise BadValue(f"seconds must be a number above 0, not {excerpt(seconds)}.")
    return float(seconds)


def _seconds(text: str) -> float:
    try:
        return _wait(float(text) if re.fullmatch(r"\d*\.?\d+", text) else 0)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{excerpt(text)} is not a number above 0") from None
