"""Model answers for lesson 4."""

from math import inf

import numpy as np

from ttt import CROSSES
from ttt_course.supplies.players import finishing_squares


def my_cut(values, alpha):
    seen = 0
    for value in values:
        seen = seen + 1
        if value <= alpha:
            break
    return seen


def my_alphabeta(board, alpha, beta):
    if board.is_over:
        return board.winner
    if board.turn == CROSSES:
        best = -inf
        for move in board.moves:
            best = max(best, my_alphabeta(board.play(move), alpha, beta))
            alpha = max(alpha, best)
            if alpha >= beta:
                break
    else:
        best = inf
        for move in board.moves:
            best = min(best, my_alphabeta(board.play(move), alpha, beta))
            beta = min(beta, best)
            if alpha >= beta:
                break
    return best


def my_ordering(board):
    winning = finishing_squares(board, board.turn)
    blocking = finishing_squares(board, -board.turn)
    wins = []
    blocks = []
    others = []
    for move in board.moves:
        if move in winning:
            wins.append(move)
        elif move in blocking:
            blocks.append(move)
        else:
            others.append(move)
    return wins + blocks + others


def my_canonical(cells):
    images = []
    for quarters in range(4):
        turned = np.rot90(cells, quarters)
        images.append(turned.tolist())
        images.append(np.fliplr(turned).tolist())
    return min(images)


def my_cached(board, key_of, table):
    if board.is_over:
        return board.winner
    key = key_of(board)
    if key not in table:
        values = []
        for move in board.moves:
            values.append(my_cached(board.play(move), key_of, table))
        if board.turn == CROSSES:
            table[key] = max(values)
        else:
            table[key] = min(values)
    return table[key]
