"""Right searches in students' styles, and a way to spoil one."""

import inspect
from functools import cache
from math import inf

from ttt import CHANCE, CROSSES, open_lines


def by_loop(board):
    if board.is_over:
        return board.winner
    values = []
    for move in board.moves:
        values.append(by_loop(board.play(move)))
    return max(values) if board.turn == CROSSES else min(values)


def by_comprehension(board):
    pick = max if board.turn == CROSSES else min
    return pick((by_comprehension(board.play(m)) for m in board.moves), default=board.winner)


def children_first(board):
    children = [board.play(move) for move in board.moves]
    pick = max if board.turn == CROSSES else min
    return pick(map(children_first, children), default=board.winner)


def with_helpers(board):
    def value_after(board, move):
        return with_helpers(board.play(move))

    def marks(board):
        return 9 - len(board.moves)

    values = [value_after(board, move) for move in board.moves if marks(board) < 10]
    return (max if board.turn == CROSSES else min)(values, default=board.winner)


def pruning(board, alpha, beta):
    if board.is_over:
        return board.winner
    best = -inf * board.turn
    for move in board.moves:
        value = pruning(board.play(move), alpha, beta)
        if board.turn == CROSSES:
            best = max(best, value)
            alpha = max(alpha, best)
        else:
            best = min(best, value)
            beta = min(beta, best)
        if alpha >= beta:
            break
    return best


def in_turns(board):
    def max_value(board, floor, ceiling):
        best = board.winner if board.is_over else -inf
        for child in [board.play(move) for move in board.moves]:
            best = max(best, min_value(child, max(floor, best), ceiling))
            if best >= ceiling:
                break
        return best

    def min_value(board, floor, ceiling):
        best = board.winner if board.is_over else inf
        for child in [board.play(move) for move in board.moves]:
            best = min(best, max_value(child, floor, min(ceiling, best)))
            if best <= floor:
                break
        return best

    return (max_value if board.turn == CROSSES else min_value)(board, -inf, inf)


def negamax(board):
    values = [-negamax(board.play(move)) for move in board.moves]
    return max(values, default=board.turn * board.winner)


def look_ahead(board, depth):
    if depth == 0 or board.is_over:
        return open_lines(board)
    values = [look_ahead(board.play(move), depth - 1) for move in board.moves]
    return max(values) if board.turn == CROSSES else min(values)


def with_dice(tree):
    values = [with_dice(tree.play(move)) for move in tree.moves]
    if tree.turn == CHANCE:
        return sum(tree.chance(move) * v for move, v in zip(tree.moves, values, strict=True))
    return (max if tree.turn == CROSSES else min)(values, default=tree.winner)


def remembering():
    @cache
    def cached(board):
        values = [cached(board.play(move)) for move in board.moves]
        return (max if board.turn == CROSSES else min)(values, default=board.winner)

    return cached


def spoilt(search, old, new):
    source, names = inspect.getsource(search), dict(globals())
    assert old in source
    exec(source.replace(old, new), names)
    return names[search.__name__]
