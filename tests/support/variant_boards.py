"""Subclasses of Board, as a student would write them."""

from ttt import Board


class ConnectFour(Board):
    def __init__(self, colour):
        super().__init__((6, 7), 4)
        self.colour = colour

    @property
    def moves(self):
        free = super().moves
        return [square for square in free if square + 7 not in free]


class Misere(Board):
    @property
    def winner(self):
        return -super().winner
