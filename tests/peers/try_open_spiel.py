"""expectiminimax beside OpenSpiel's, on Pig. It needs pip install '.[benchmark]' pytest."""

import random

import pyspiel
import pytest
from open_spiel.python.algorithms import minimax

from tests.support.games import Pig
from ttt import CHANCE, CROSSES, NOUGHTS, expectiminimax, outcome


class Theirs:
    """One of OpenSpiel's states, with the six members."""

    def __init__(self, state):
        self.state, self.is_over, self.winner = state, state.is_terminal(), state.returns()[0]
        self.turn = {0: CROSSES, 1: NOUGHTS}.get(state.current_player(), CHANCE)
        self.moves = state.legal_actions()

    def play(self, move):
        return Theirs(self.state.child(move))

    def chance(self, move):
        return dict(self.state.chance_outcomes())[move]


def guess(state):
    """An evaluation that differs from one state to the next, so that a wrong depth would show."""
    return random.Random(str(state)).uniform(-1, 1)


def positions(goal, seed):
    """Each state of a random game, beside the same position in a Pig that shares no code."""
    state, pig = pyspiel.load_game(f"pig(winscore={goal})").new_initial_state(), Pig(goal)
    choose = random.Random(seed).choice
    while not state.is_terminal():
        yield state, pig
        action = choose(state.legal_actions())
        move = action + 1 if state.is_chance_node() else ["roll", "hold"][action]
        state, pig = state.child(action), pig.play(move)


@pytest.mark.parametrize("depth", [0, 1, 2, 3, 4])
@pytest.mark.parametrize("goal", [6, 10, 20])
def test_the_same_value_and_move_on_pig(goal, depth):
    tried = 0
    for state, pig in (pair for seed in range(6) for pair in positions(goal, seed)):
        value, move = minimax.expectiminimax(state, depth, guess, 0)
        ours = expectiminimax(
            Theirs(state), depth, evaluate=lambda p: p.winner if p.is_over else guess(p.state)
        )
        assert (ours.value, ours.move) == (value, move)
        value, _ = minimax.expectiminimax(state, depth, lambda _: 0, 0)
        assert expectiminimax(pig, depth, evaluate=outcome).value == pytest.approx(value)
        tried += 1
    assert tried > 30
