"""Model answers for lesson 3."""

from ttt import CROSSES


def my_orders(squares):
    if squares == 0:
        return 1
    return squares * my_orders(squares - 1)


def my_count(board):
    count = 1
    for move in board.moves:
        count = count + my_count(board.play(move))
    return count


def my_minimax(board):
    if board.is_over:
        return board.winner
    values = []
    for move in board.moves:
        values.append(my_minimax(board.play(move)))
    if board.turn == CROSSES:
        return max(values)
    return min(values)


def my_best_move(board):
    values = []
    for move in board.moves:
        values.append(my_minimax(board.play(move)))
    if board.turn == CROSSES:
        return board.moves[values.index(max(values))]
    return board.moves[values.index(min(values))]


def my_misere(board):
    if board.is_over:
        return -board.winner
    values = []
    for move in board.moves:
        values.append(my_misere(board.play(move)))
    if board.turn == CROSSES:
        return max(values)
    return min(values)
