"""The check of a student's class, member by member, against a model that knows the right values."""

from collections.abc import Iterator, Sequence
from typing import Any, Protocol

from ttt.squares.marks import NAMES

from ...checking.attempt import Attempt, Mistake
from ...checking.judging import require_near
from ...checking.values import as_squares, is_number, shown


class Model(Protocol):
    """A tuple of the arguments from which a value is made."""

    def __iter__(self) -> Iterator[Any]: ...
    def _asdict(self) -> dict[str, Any]: ...
    def typed(self) -> str: ...  # Those arguments, as a student would type them.
    def members(self) -> dict[str, Any]: ...  # Those that the brief fixes.
    def moves(self) -> list[Any]: ...
    def play(self, move: Any) -> "Model": ...


class Modelled:
    """A model with the members that its brief asks for, as a stand-in needs."""

    def __init__(self, model: Model) -> None:
        self._model, self.moves, self.winner = model, model.moves(), 0
        vars(self).update(model._asdict() | model.members())
        self.chance = lambda _move: model.members()["chance"]

    def play(self, move: Any) -> "Modelled":
        return Modelled(self._model.play(move))

    spend = play

    def __repr__(self) -> str:
        parts = self._model._asdict().items()
        return "\n".join(f"{name} = {_written(name, value)}" for name, value in parts)


def try_class(attempt: Attempt, models: Sequence[Model], needs: Sequence[str], method: str) -> None:
    """Every value `needs` some members. Its `method` must make a move as its model does."""

    def read(value: Any, typed: str, name: str, is_method: bool = False) -> Any:
        attempt.typed = f"{typed}.{name}"
        found = attempt.call(None, through=lambda: getattr(value, name))
        if callable(found) != is_method:
            kinds = ["a value", "a method"]
            cause = f"{name} is {kinds[callable(found)]}, and must be {kinds[is_method]}."
            raise Mistake(kinds[is_method], cause, kinds[callable(found)])
        return found

    def use(value: Any, typed: str, name: str, argument: Any) -> Any:
        call = read(value, typed, name, is_method=True)
        attempt.typed = f"{typed}.{name}({shown(argument)})"
        return attempt.call(None, argument, through=call)

    def compare(value: Any, typed: str, model: Model, cause: str = "") -> None:
        present = dir(value)
        for name in [name for name in [*needs, *model.members(), method] if name not in present]:
            attempt.typed = f"{typed}.{name}"
            rule = f"Every {attempt.name} needs {name}, on self or in the class."
            raise Mistake(f"a member called {name}", rule, "no such member")
        for name, right in model.members().items():
            if name == "chance":
                for move in model.moves():
                    require_near(use(value, typed, name, move), right)
            elif not _is_same(found := read(value, typed, name), right):
                expected = "the list " * isinstance(right, list) + _written(name, right)
                raise Mistake(expected, cause, _written(name, found))

    def make(model: Model) -> tuple[Any, str]:
        attempt.typed = typed = f"{attempt.name}({model.typed()})"
        compare(value := attempt.call(None, *model), typed, model)
        return value, typed

    def play_on(value: Any, typed: str, model: Model, plies: int) -> None:
        for move in model.moves() if plies else ():
            child, played = use(value, typed, method, move), attempt.typed
            rule = f"{method} must give a new {attempt.name}, and leave the old one as it was."
            if child is value or not isinstance(child, type(value)):
                got = f"the very one that {method} was called on" if child is value else None
                raise Mistake(f"a new {attempt.name}", rule, got)
            before = f"one = {typed}; one{played.removeprefix(typed)}; one"
            compare(value, before, model, f"This one has changed. {rule}")
            _, direct = make(after := model.play(move))  # If that is wrong, the move is blameless.
            compare(child, played, after, f"This should be the same as {direct}.")
            # What has changed may be hidden, and show only in the next move.
            again = use(value, before, method, move)
            compare(again, attempt.typed, after, f"The same move now goes differently. {rule}")
            play_on(child, played, after, plies - 1)

    for plies in (0, 1, 2):  # So that the failure shown has the fewest moves.
        attempt.cases = 0
        for model in attempt.each(models):
            play_on(*make(model), model, plies)


def _is_same(found: Any, right: Any) -> bool:
    """A list may be in any order, and a move that is a pair may be a list too."""
    if not isinstance(right, list):
        is_kind = isinstance(found, int) if isinstance(right, bool) else is_number(found)
        return bool(is_kind and found == right)
    if not isinstance(found, list | tuple | range) or len(found) != len(right):
        return False
    items = [tuple(as_squares(item) or ()) or item for item in found]
    return all(item in items for item in right)


def _written(name: str, value: Any) -> str:
    """A number that stands for a player has that player's name too."""
    nobody = {"turn": "CHANCE", "player": "CHANCE", "winner": "NO_WINNER"}.get(name)
    if nobody and is_number(value) and value in (*NAMES, 0):
        return f"{value} ({NAMES.get(value, nobody)})"
    return shown(value)
