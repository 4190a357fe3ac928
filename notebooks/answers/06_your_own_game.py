"""Model answers for lesson 6."""

import random
from math import log, sqrt

from ttt import NO_WINNER
from ttt_course.supplies.nodes import Node


class MyPurse:
    def __init__(self, coins):
        self.coins = coins
        self.is_empty = coins == 0

    def spend(self, count):
        return MyPurse(self.coins - count)


def my_nim_move(stones):
    # Whoever faces a multiple of 4 loses, because each move can be made up to 4 by the reply.
    if stones % 4 == 0:
        return 1
    return stones % 4


class MyHeaps:
    def __init__(self, heaps, turn):
        self.heaps = heaps
        self.turn = turn
        self.moves = []
        for index in range(len(heaps)):
            for count in range(1, heaps[index] + 1):
                self.moves.append((index, count))
        self.is_over = sum(heaps) == 0
        self.winner = NO_WINNER
        if self.is_over:
            self.winner = -turn  # The other player has just taken the last stone.

    def play(self, move):
        index, count = move
        heaps = list(self.heaps)
        heaps[index] = heaps[index] - count
        return MyHeaps(tuple(heaps), -self.turn)


def playout(position):
    """Play at random to the end, and return the winner."""
    while not position.is_over:
        position = position.play(random.choice(position.moves))
    return position.winner


def my_sampler(board, playouts=20):
    scores = []
    for move in board.moves:
        after = board.play(move)
        total = 0
        for _ in range(playouts):
            total = total + playout(after)
        scores.append(board.turn * total / playouts)  # High is now good for the player on turn.
    return board.moves[scores.index(max(scores))]


def expand(node):
    """As in the lesson."""
    move = node.untried.pop()
    child = Node(node.position.play(move), move)
    node.children.append(child)
    return child


def my_promising(node):
    scores = []
    for child in node.children:
        average = node.position.turn * child.total / child.visits
        bonus = sqrt(2 * log(node.visits) / child.visits)
        scores.append(average + bonus)
    return node.children[scores.index(max(scores))]


def my_round(node):
    if node.visits == 0 or node.position.is_over:
        result = playout(node.position)
    elif len(node.untried) > 0:
        result = my_round(expand(node))
    else:
        result = my_round(my_promising(node))
    node.visits += 1
    node.total += result
    return result


def winning_moves(board):
    wins = []
    for move in board.moves:
        if board.play(move).winner == board.turn:
            wins.append(move)
    return wins


def my_champion(board):
    wins = winning_moves(board)
    if len(wins) > 0:
        return wins[0]
    safe = []
    for move in board.moves:
        if len(winning_moves(board.play(move))) == 0:
            safe.append(move)
    if len(safe) == 0:
        return board.moves[0]
    if len(safe) == 1:
        return safe[0]
    # That much passes the check. A few playouts then choose among the safe moves.
    scores = []
    for move in safe:
        total = 0
        for _ in range(10):
            total = total + playout(board.play(move))
        scores.append(board.turn * total)
    return safe[scores.index(max(scores))]
