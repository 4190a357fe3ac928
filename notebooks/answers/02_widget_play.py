"""Model answers for lesson 2."""

import random

from ttt import CROSSES, EMPTY, NOUGHTS, InvalidMove

SYMBOLS = {CROSSES: "X", NOUGHTS: "O", EMPTY: " "}


def my_status(board):
    if board.winner == CROSSES:
        return "CROSSES wins"
    if board.winner == NOUGHTS:
        return "NOUGHTS wins"
    if board.is_over:
        return "a draw"
    if board.turn == CROSSES:
        return "CROSSES to move"
    return "NOUGHTS to move"


def my_view(game):
    for button in game.buttons:
        button.description = SYMBOLS[game.board.cells.flat[button.square - 1]]
    game.status.value = my_status(game.board)
    game.notice.value = game.message


def my_click(game, square):
    try:
        game.board = game.board.play(square)
        game.message = ""
    except InvalidMove as reason:
        game.message = str(reason)


def finishing_squares(board, player):
    """The free squares that would complete a line for this player, each listed once."""
    marks = board.cells.flatten().tolist()
    squares = []
    for line in board.lines:
        total = 0
        for square in line:
            total = total + marks[square - 1]
        if total == 2 * player:
            for square in line:
                if marks[square - 1] == EMPTY and square not in squares:
                    squares.append(square)
    return squares


def my_player(board):
    wins = finishing_squares(board, board.turn)
    if len(wins) > 0:
        return wins[0]
    blocks = finishing_squares(board, -board.turn)
    if len(blocks) > 0:
        return blocks[0]
    return random.choice(board.moves)


def my_forks(board):
    forks = []
    for move in board.moves:
        after = board.play(move)
        if not after.is_over and len(finishing_squares(after, board.turn)) >= 2:
            forks.append(move)
    return forks
