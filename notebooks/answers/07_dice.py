"""Model answers for lesson 7."""

from ttt import CHANCE, CROSSES, NO_WINNER, NOUGHTS


def my_average(chances, values):
    total = 0
    for index in range(len(values)):
        total += chances[index] * values[index]
    return total


def my_expectiminimax(position):
    if position.is_over:
        return position.winner
    values = []
    for move in position.moves:
        values.append(my_expectiminimax(position.play(move)))
    if position.turn == CROSSES:
        return max(values)
    if position.turn == NOUGHTS:
        return min(values)
    chances = []
    for move in position.moves:
        chances.append(position.chance(move))
    return my_average(chances, values)


class MyPig:
    def __init__(self, crosses, noughts, stake, player, turn):
        self.crosses = crosses
        self.noughts = noughts
        self.stake = stake
        self.player = player
        self.turn = turn
        self.moves = ["roll", "hold"]
        if turn == CHANCE:
            self.moves = [1, 2, 3, 4, 5, 6]
        self.winner = NO_WINNER
        if crosses >= 100:
            self.winner = CROSSES
        if noughts >= 100:
            self.winner = NOUGHTS
        self.is_over = self.winner != NO_WINNER

    def chance(self, move):
        return 1 / 6

    def play(self, move):
        other = -self.player
        if move == "roll":
            return MyPig(self.crosses, self.noughts, self.stake, self.player, CHANCE)
        if move == "hold" and self.player == CROSSES:
            return MyPig(self.crosses + self.stake, self.noughts, 0, other, other)
        if move == "hold":
            return MyPig(self.crosses, self.noughts + self.stake, 0, other, other)
        if move == 1:
            return MyPig(self.crosses, self.noughts, 0, other, other)
        return MyPig(self.crosses, self.noughts, self.stake + move, self.player, self.player)
