"""Model answers for lesson 5."""

import numpy as np

from ttt import CROSSES, NO_WINNER, NOUGHTS, open_lines


def my_square(layer, row, column):
    return 9 * layer + 3 * row + column + 1


def place(square):
    """A square's [layer, row, column]."""
    return np.array(np.unravel_index(square - 1, (3, 3, 3)))


def my_is_line(a, b, c):
    return np.array_equal(place(b) - place(a), place(c) - place(b))


def my_open_lines(board):
    marks = board.cells.flatten().tolist()
    score = 0
    for line in board.lines:
        held = []
        for square in line:
            held.append(marks[square - 1])
        if NOUGHTS not in held:
            score = score + 1
        if CROSSES not in held:
            score = score - 1
    return score


def my_look_ahead(board, depth, evaluate):
    if depth == 0 or board.is_over:
        return evaluate(board)
    values = []
    for move in board.moves:
        values.append(my_look_ahead(board.play(move), depth - 1, evaluate))
    if board.turn == CROSSES:
        return max(values)
    return min(values)


def my_evaluation(board):
    if board.winner != NO_WINNER:
        return 1000 * board.winner
    for move in board.moves:
        if board.play(move).winner != NO_WINNER:
            return 500 * board.turn  # As good as won, but a win in hand is better still.
    return open_lines(board)
