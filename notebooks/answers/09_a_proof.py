"""Model answers for lesson 9."""

from math import inf

from ttt import CROSSES


def my_strategy_size(free, plies):
    leaves = 1
    for ply in range(plies):
        if ply % 2 == 1:
            leaves = leaves * (free - ply)
    return leaves


def my_flaw(board, player):
    if board.is_over:
        if board.winner == CROSSES:
            return None
        return []
    moves = board.moves
    if board.turn == CROSSES:
        choice = player(board)
        if choice not in board.moves:
            return []
        moves = [choice]
    for move in moves:
        rest = my_flaw(board.play(move), player)
        if rest is not None:
            return [move] + rest
    return None


def my_proof_number(position):
    if position.is_over:
        if position.winner == 1:
            return 0
        if position.winner == 0:
            return 1
        return inf
    numbers = []
    for move in position.moves:
        numbers.append(my_proof_number(position.play(move)))
    if position.turn == CROSSES:
        return min(numbers)
    return sum(numbers)
