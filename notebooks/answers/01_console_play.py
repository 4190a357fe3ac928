"""Model answers for lesson 1. The model answer to the assignment is my_game.py."""

import numpy as np

from ttt import CROSSES, EMPTY, NO_WINNER, NOUGHTS


def my_display(cells):
    for row in range(3):
        for column in range(3):
            if cells[row, column] == CROSSES:
                print("X", end=" ")
            elif cells[row, column] == NOUGHTS:
                print("O", end=" ")
            else:
                print(3 * row + column + 1, end=" ")
        print()


def my_winner(cells):
    lines = [cells.diagonal(), np.fliplr(cells).diagonal()]
    for index in range(3):
        lines.append(cells[index, :])
        lines.append(cells[:, index])
    for line in lines:
        if line.sum() == 3 * CROSSES:
            return CROSSES
        if line.sum() == 3 * NOUGHTS:
            return NOUGHTS
    return NO_WINNER


def my_move(text, cells):
    try:
        square = int(text)
    except ValueError:
        return None
    if square < 1 or square > 9:
        return None
    row = (square - 1) // 3
    column = (square - 1) % 3
    if cells[row, column] != EMPTY:
        return None
    return square
