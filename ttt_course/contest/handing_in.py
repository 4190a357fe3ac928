"""hand_in(player, path) writes a notebook's player to a file, once that file has played."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path
from typing import Any
from zlib import crc32

from ttt.errors import BadType, BadValue, excerpt
from ttt.machines.players import next_move
from ttt.stopping import running_shell

from ..checking.values import require_seconds
from ..errors import Refusal
from ..paths import scratch, write_whole
from ..supplies.games import ConnectFour
from . import entrant_for
from .entrants import USUAL_SECONDS, Entrant
from .gathering import PlayersFile
from .referee import Referee
from .standings import Standings


def hand_in(
    player: Callable[[Any], Any], path: str | PathLike[str], *, seconds: float = USUAL_SECONDS
) -> Standings | None:
    """Write a Connect Four player, with all the notebook's code that it uses, to one .py file.

    First the file plays two games in a fresh process, with `seconds` for each move. Their
    standings are returned. If it cannot, nothing is written, and the reason is printed.
    """
    if not callable(player):
        raise BadType(f"hand_in takes the player itself, a function, not {excerpt(player)}.")
    if not isinstance(path, str | PathLike) or (file := Path(path)).suffix != ".py":
        raise BadValue(f'The file\'s name ends in .py, as "ada.py" does, not {excerpt(path)}.')
    require_seconds(seconds)
    try:
        _require_no_loss(file)
        trial = _trial(content := _stamped(_gathered(player)), file, seconds)
        write_whole(file, content)
    except (Refusal, OSError) as why:
        print(f"{file} was not written. {why}")
        return None
    print(f"{file} is ready to hand in. It played both sides, with nothing from this notebook.")
    return trial


def _stamped(code: str) -> bytes:
    """The stamp tells a file that has been edited since from one that may be replaced."""
    return f"# Written from a notebook by hand_in: {crc32(code.encode()):08x}\n{code}".encode()


def _require_no_loss(file: Path) -> None:
    if file.exists():
        text = file.read_text("utf-8", "replace")
        if text.encode() != _stamped(text.partition("\n")[2]):
            raise Refusal("A file of that name holds other work, or your edits. Choose a new name.")


def _gathered(player: Callable[[Any], Any]) -> str:
    if not (shell := running_shell()):
        raise Refusal("hand_in reads the cells that have been run, so it needs a notebook.")
    return str(PlayersFile(player, shell.user_ns))


def _trial(content: bytes, file: Path, seconds: float) -> Standings:
    with scratch() as place:
        (copy := Path(place, file.name)).write_bytes(content)
        rival = Entrant(lambda board: next_move(board, 1))
        entrants = {file.name: entrant_for(copy, copy.parent), "level_1": rival}
        with Referee(entrants, ConnectFour((6, 7), 4), seconds, seed=0, random_plies=2) as referee:
            referee.load()
            list(referee.play(1, None))
    trial = referee.standings()
    for game in trial.games:
        if game.forfeits:
            raise Refusal(
                f"It was tried with no notebook, and no other file of yours to import. {game!r}"
            )
    if len(trial.games) < 2:
        raise Refusal("Its trial was stopped.")
    return trial
