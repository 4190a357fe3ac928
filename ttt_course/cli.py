"""The ttt command: its flags, and everything that can go wrong with a terminal or a pipe."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress

from ttt.board import Board
from ttt.console import ExitStatus, echo, run_game
from ttt.errors import InvalidBoard, TooLarge, excerpt
from ttt.machines.hints import can_solve
from ttt.machines.players import PlayerChoice
from ttt.squares.marks import CROSSES, NOUGHTS
from ttt.squares.notation import MAX_TEXT

from . import breakit, handout, mark
from .contest import command as tournament
from .errors import Refusal

_SIDES = {"crosses": CROSSES, "noughts": NOUGHTS}


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit status."""
    try:
        _tolerate_any_text()
        parser = _parser()
        options = parser.parse_args(arguments)
        status: int = options.run(options, parser)
        if sys.stdout is not None:
            sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        _complain("\nInterrupted. Goodbye.")
        return ExitStatus.INTERRUPTED
    except (Refusal, OSError) as error:
        _complain(f"ttt stopped: {error}")
        # Python flushes again as it exits, and would report a broken pipe a second time.
        with suppress(OSError, AttributeError):
            sys.stdout.flush()
            return 1
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 1


def _complain(message: str) -> None:
    with suppress(OSError):
        print(message, file=sys.stderr)


def _tolerate_any_text() -> None:
    """Bytes that are not text, and text that a Windows code page lacks, become placeholders."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        encoding = None if sys.stdin.isatty() else "utf-8"
        sys.stdin.reconfigure(encoding=encoding, errors="replace", newline=None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def _read_line(prompt: str) -> str:
    """Like input(), but an endless line cannot fill the memory, and piped moves are shown."""
    print(prompt, end="", flush=True)
    line = rest = "" if sys.stdin is None else sys.stdin.readline(MAX_TEXT + 1)
    if not line:
        raise EOFError
    while rest and not rest.endswith("\n"):
        rest = sys.stdin.readline(MAX_TEXT)
    if not sys.stdin.isatty():
        echo(line.rstrip("\r\n"))
    return line


def _play(options: argparse.Namespace, parser: argparse.ArgumentParser) -> int:
    try:
        board = Board(options.size, options.in_a_row, _SIDES[options.first])
    except (InvalidBoard, TooLarge) as reason:
        parser.error(str(reason))
    if options.look_level == "perfect" and not can_solve(board):
        parser.error("this board is too large to play perfectly; give --look-level a number")
    machine = options.machine or ("noughts" if options.look_level else None)
    players: dict[int, PlayerChoice] = {
        side: (options.look_level or 3) if machine in (name, "both") else None
        for name, side in _SIDES.items()
    }
    return run_game(board, players, _read_line)[1]


def _upgrade(options: argparse.Namespace, _parser: argparse.ArgumentParser) -> int:
    from .upgrading import upgrade_all  # Only here, so that the game starts sooner.

    return upgrade_all(options.paths)


def _size(text: str) -> tuple[int, ...]:
    sides = re.split(r"\s*[x×*,]\s*", text.strip().lower())
    if len(sides) > 3 or not all(re.fullmatch(r"\d{1,9}", side) for side in sides):
        raise argparse.ArgumentTypeError(f"{excerpt(text)} is not a size such as 4x4 or 3x3x3")
    return tuple(map(int, sides * 2 if len(sides) == 1 else sides))


def _look_level(text: str) -> int | str:
    if text.lower() in ("random", "perfect"):
        return text.lower()
    if not re.fullmatch(r"[1-9]\d{0,2}", text):
        raise argparse.ArgumentTypeError(f"{excerpt(text)} is not 1, 2, 3..., random or perfect")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ttt",
        description="Noughts and crosses. With no flags, two people play on a 3x3 board.",
        allow_abbrev=False,
    )
    parser.set_defaults(run=_play)
    flag = parser.add_argument
    flag("--size", type=_size, default=(3, 3), help="such as 4x4 or 3x3x3 (default 3x3)")
    flag("--in-a-row", type=int, metavar="K", help="marks in a line (default: the shortest side)")
    flag("--first", type=str.lower, choices=_SIDES, default="crosses", help="who starts")
    flag("--machine", type=str.lower, choices=[*_SIDES, "both"], help="the side the machine plays")
    flag(
        "--look-level",
        type=_look_level,
        metavar="LEVEL",
        help="plies the machine looks ahead, or random, or perfect (default 3); "
        "without --machine, it plays noughts",
    )
    commands = parser.add_subparsers(title="other commands")
    for name, module, about in [
        ("lessons", handout, "copy the lessons to a folder, and open them"),
        ("break-it", breakit, "try to break your own console game"),
        ("mark", mark, "mark a class's lessons"),
        ("tournament", tournament, "play Connect Four between a class's players"),
    ]:
        command = commands.add_parser(name, help=about, allow_abbrev=False)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    about = "bring what an earlier release stored up to date, keeping each original"
    command = commands.add_parser("upgrade", help=about, description=about, allow_abbrev=False)
    command.add_argument(
        "paths", nargs="+", metavar="PATH", help="a notebook, a pickle or a folder"
    )
    command.set_defaults(run=_upgrade)
    return parser
