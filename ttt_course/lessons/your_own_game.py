"""Checks for the lesson on a game of your own."""

from functools import cache, partial, reduce
from itertools import product
from operator import xor
from random import choice as at_random
from random import seed  # By name, since students write random.seed = 42.
from typing import Any, NamedTuple

from ttt.board import Board
from ttt.errors import is_whole_number
from ttt.game import MEMBERS
from ttt.machines.threats import winning_squares
from ttt.search import alphabeta
from ttt.squares.marks import NAMES
from ttt.validation import parse_board

from ..checking.attempt import Attempt, Mistake
from ..checking.judging import Slips, examine, require_move, require_number
from ..checking.values import either, shown
from ..supplies.games import ConnectFour as ConnectFour  # Pickled reports look for it here.
from ..supplies.nodes import node_with
from .shared.chosen import chosen_for
from .shared.members import Modelled, try_class
from .shared.rounds import play_round, playout, try_rounds
from .shared.selecting import WRONG_RULES, Choice, best_places, promising, scores

# A move is refused only if its true average is a third or more below the best. By Hoeffding's
# inequality, a right answer prefers one such move with a chance of under exp(-1000 / 9 / 4), 1e-12.
_PLAYOUTS, _CLEAR_GAP = 1000, 1 / 3


class _Purse(NamedTuple):
    coins: int

    def typed(self) -> str:
        return str(self.coins)

    def members(self) -> dict[str, Any]:
        return {"coins": self.coins, "is_empty": self.coins == 0}

    def moves(self) -> list[int]:
        return [*range(1, self.coins + 1), 0]

    def play(self, count: int) -> "_Purse":
        return _Purse(self.coins - count)


def MyPurse(attempt: Attempt) -> None:  # noqa: N802
    try_class(attempt, [_Purse(coins) for coins in (5, 2, 1, 0, 20)], (), "spend")


def my_nim_move(attempt: Attempt) -> None:
    def judge(stones: int, answer: Any) -> None:
        if stones % 4:
            require_move(answer, [stones % 4], "every other move loses")
        else:
            require_move(answer, [1, 2, 3], "every move loses, so any will do")

    def ask(stones: int) -> Any:
        attempt.if_slow = f"{stones:,} stones are too many to search." * (stones >= 100)
        return attempt.call(None, stones)

    slips: Slips[int] = {
        "When every move loses it takes 0 stones, which is not a move.": lambda stones: stones % 4,
        "It always takes as many as it can.": lambda stones: min(stones, 3),
    }
    heaps = [*range(1, 22), *range(100, 104), *range(999_997, 1_000_001)]
    examine(attempt, heaps, judge, slips, ask=ask, probes=heaps[:21], may_vary=True)


class _Heaps(NamedTuple):
    heaps: tuple[int, ...]
    turn: int

    def typed(self) -> str:
        return f"{self.heaps}, {NAMES[self.turn]}"

    def members(self) -> dict[str, Any]:
        members = {"turn": self.turn, "moves": self.moves(), "is_over": not any(self.heaps)}
        return members if any(self.heaps) else members | {"winner": -self.turn}

    def moves(self) -> list[tuple[int, int]]:
        return [(index, n + 1) for index, size in enumerate(self.heaps) for n in range(size)]

    def play(self, move: tuple[int, int]) -> "_Heaps":
        left = [size - move[1] * (index == move[0]) for index, size in enumerate(self.heaps)]
        return _Heaps(tuple(left), -self.turn)


def MyHeaps(attempt: Attempt) -> None:  # noqa: N802
    starts = [heaps for size in (1, 2, 3) for heaps in product(range(3), repeat=size) if any(heaps)]
    starts += [(3,), (3, 4), (4, 4), (1, 2, 3), (2, 3, 3), (5, 0, 1, 1), (12,)]
    models = [_Heaps(heaps, turn) for heaps in sorted(starts, key=sum) for turn in NAMES]
    try_class(attempt, models, MEMBERS, "play")
    # The lesson goes on to hand the class to the kit, which plays whole games with it.
    for model in models:
        attempt.typed = f"alphabeta({attempt.name}({model.typed()})).value"
        value = attempt.call(None, *model, through=lambda *a: alphabeta(attempt.function(*a)).value)
        # Bouton's rule: the player on turn loses exactly when the heaps' exclusive-or is 0.
        require_number(value, model.turn if reduce(xor, model.heaps) else -model.turn)


def my_sampler(attempt: Attempt) -> None:
    def ask(case: tuple[Board, int]) -> Any:
        attempt.typed = f"{attempt.name}({positions.get(case[0]) or shown(case[0])}, {case[1]})"
        return attempt.call(case[0], *case)

    def judge(case: tuple[Board, int], answer: Any) -> None:
        board, playouts = case
        if playouts < _PLAYOUTS:
            return require_move(answer, board.moves, "any legal move")
        means = ", ".join(f"{_average(board.play(move)):.2f} after {move}" for move in board.moves)
        aim = f"{NAMES[board.turn]} wants the {'highest' if board.turn > 0 else 'lowest'}"
        require_move(answer, _near_best(board), f"playouts average {means}, and {aim}")

    boards, upright = list(chosen_for("sampler")), ConnectFour((6, 7), 4)
    positions = chosen_for("sampler") | {upright: "ConnectFour((6, 7), 4)"}
    cases = [(boards[0], 1), *product(boards, [_PLAYOUTS]), (Board(), 2), (upright, 20)]
    examine(attempt, cases, judge, ask=ask, may_vary=True)

    # With one playout each, a best move here comes out on top 3 times in 10, and so does a worse
    # one, apart from any ties. So a right answer is all but sure to show both in 100 tries.
    board, tries = parse_board("OXX ... O.."), []
    for number in range(100):
        seed(number)
        many = ask((board, 50))
        seed(number)
        tries.append((ask((board, 1)), many))
        is_lucky = len({one in _near_best(board) for one, _ in tries}) == 2
        if is_lucky and any(one != many for one, many in tries):
            return
    if is_lucky:
        expected = "from 1 playout, sometimes another move than from 50"
        got = "the same move from both, after each of 100 calls of random.seed"
    else:
        expected = "from 1 playout, sometimes a good move and sometimes a bad one"
        got = f"in 100 calls, always {either(sorted({one for one, _ in tries}))}"
    raise Mistake(expected, "It must make as many playouts as it is asked to, all at random.", got)


@cache
def _average(board: Board) -> float:
    """What random playouts average in the long run."""
    if board.is_over:
        return board.winner
    return sum(_average(board.play(move)) for move in board.moves) / len(board.moves)


def _near_best(board: Board) -> list[int]:
    scores = {move: board.turn * _average(board.play(move)) for move in board.moves}
    return [move for move in scores if scores[move] > max(scores.values()) - _CLEAR_GAP + 1e-9]


def my_promising(attempt: Attempt) -> None:
    def ask(choice: Choice) -> Any:
        """The place of the child that was returned. Anything else is returned in a list."""
        node = node_with(choice.turn, choice.children)
        children, before = list(node.children), repr([node, *node.children])
        attempt.typed = f"{attempt.name}(node_with({NAMES[choice.turn]}, {list(choice.children)}))"
        answer = attempt.call(None, node)
        if repr([node, *children]) != before or set(node.children) != set(children):
            raise Mistake("the tree left as it was", got="a change to its nodes")
        return next((n for n, child in enumerate(children) if child is answer), [answer])

    def judge(choice: Choice, place: Any) -> None:
        if place not in best_places(choice):
            moves = either([place + 1 for place in best_places(choice)])
            each = ", ".join(f"{score:.2f}" for score in scores(choice))
            cause = "What came back is no child. A child is a Node, and not its move or score."
            is_no_child = isinstance(place, list) and place[0] is not None
            raise Mistake(f"the child of move {moves} (the scores are {each})", cause * is_no_child)

    records = [(1, 1), (1, -1), (1, 0), (2, 1), (4, -2), (4, 3), (10, 0), (10, -9), (40, 12)]
    families = [*product(records, repeat=2), *product(records[1::2], repeat=3), ((3, 1),)]
    families += [((300, 300 * s), (n, -n * s), (200, 0)) for s in (1, -1) for n in (1, 2, 3, 5, 8)]
    # Every score is below 0 for one player; and as many children as in Connect Four.
    families += [((50, a * s), (50, b * s)) for s in (1, -1) for a, b in [(50, 25), (25, 50)]]
    families += [((9000, 8900 * s), (9000, 8000 * s)) for s in (1, -1)]
    families += [(*records[n:], *records[:n]) for n in range(len(records))]
    cases = [
        Choice(turn, 1 + sum(visits for visits, _ in family), family)
        for family, turn in product(families, NAMES)
    ]
    slips: Slips[Choice] = {
        cause: partial(lambda rule, choice: best_places(choice, rule)[0], rule)
        for cause, rule in WRONG_RULES.items()
    }
    rules = WRONG_RULES.values()
    untied = [case for case in cases if all(len(best_places(case, rule)) == 1 for rule in rules)]
    cases.sort(key=lambda case: case not in untied)
    examine(attempt, cases, judge, slips, ask=ask, probes=untied, may_vary=True)


def my_round(attempt: Attempt) -> None:
    try_rounds(attempt)


def my_champion(attempt: Attempt) -> None:
    def ask(board: Board) -> Any:
        attempt.typed = f"{attempt.name}({positions[board]})"
        return attempt.call(board, board)

    def judge(board: Board, answer: Any) -> None:
        wins, safe = _wins(board), _safe(board)
        right = wins or safe or board.moves
        if is_whole_number(answer) and answer not in board.moves:
            raise Mistake(either(right), "That is not one of the squares in board.moves.")
        if is_whole_number(answer) and not wins and answer not in right:
            reply = _wins(board.play(answer))[0]
            cause = f"After {answer}, the other player can win on {reply}. That can be prevented."
            raise Mistake(either(right), cause)
        require_move(answer, right, "to win" if wins else "" if safe else "every move loses")

    examine(attempt, list(positions := chosen_for("champion")), judge, ask=ask, may_vary=True)


def _wins(board: Board) -> list[int]:
    return [square for square in winning_squares(board, board.turn) if square in board.moves]


def _safe(board: Board) -> list[int]:
    """The moves that leave no threat open, and open none in the square above."""
    threats, columns = winning_squares(board, -board.turn), board.shape[1]
    blocks = [square for square in threats if square in board.moves]
    return [
        move for move in board.moves if blocks in ([], [move]) and move - columns not in threats
    ]


def _sample(board: Board, playouts: int = 20) -> int:
    def total(move: int) -> int:
        return board.turn * sum(playout(board.play(move)) for _ in range(playouts))

    return max(board.moves, key=total)


STAND_INS = {
    "MyPurse": lambda coins: Modelled(_Purse(coins)),
    "my_nim_move": lambda stones: stones % 4 or 1,
    "MyHeaps": lambda heaps, turn: Modelled(_Heaps(heaps, turn)),
    "my_promising": promising,
    "my_round": play_round,
    "my_sampler": _sample,
    "my_champion": lambda board: at_random(_wins(board) or _safe(board) or board.moves),
}
