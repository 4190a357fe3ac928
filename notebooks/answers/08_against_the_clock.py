"""Model answers for lesson 8."""

from math import sqrt

from ttt import CROSSES, EMPTY, NOUGHTS


def my_deepening(look, deepest):
    for depth in range(1, deepest + 1):
        try:
            finished = (look(depth), depth)
        except TimeoutError:
            return finished
    return finished


def my_features(board):
    marks = board.cells.flatten().tolist()
    features = [0, 0, 0]
    for line in board.lines:
        along = []
        for square in line:
            along.append(marks[square - 1])
        crosses = along.count(CROSSES)
        noughts = along.count(NOUGHTS)
        if crosses > 0 and noughts == 0:
            features[crosses - 1] += 1
        if noughts > 0 and crosses == 0:
            features[noughts - 1] -= 1
    return features


def my_score(board, weights):
    if board.is_over:
        free = board.cells.flatten().tolist().count(EMPTY)
        return board.winner * (1_000_000 + free)
    features = my_features(board)
    total = 0
    for index in range(3):
        total += weights[index] * features[index]
    return total


def my_error_bar(scores):
    n = len(scores)
    mean = sum(scores) / n
    squares = 0
    for score in scores:
        squares += (score - mean) ** 2
    variance = squares / (n - 1)
    return (mean, 2 * sqrt(variance / n))


def my_has_four(bits):
    for step in [1, 7, 8, 6]:  # Up, across, and the two diagonals.
        pairs = bits & (bits >> step)
        if pairs & (pairs >> (2 * step)) != 0:
            return True
    return False
