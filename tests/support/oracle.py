"""A slow, plain second implementation of the rules to test against. It shares no code with ttt."""

from functools import cache

LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
VALUE = {"X": 1, "O": -1, ".": 0}


def owners(text):
    return {VALUE[text[a]] for a, b, c in LINES if text[a] == text[b] == text[c] != "."}


@cache
def children(text):
    mark = "X" if text.count("X") == text.count("O") else "O"
    free = [] if owners(text) else [i for i in range(9) if text[i] == "."]
    return {i + 1: text[:i] + mark + text[i + 1 :] for i in free}


@cache
def reachable(text="." * 9):
    return frozenset({text}.union(*map(reachable, children(text).values())))


def best_play(mover, results):
    """(winner, plies, moves) from {move: (winner, plies)}: win soonest, or else last longest."""

    def liking(result):
        winner, plies = result
        return winner * mover, -plies * winner * mover

    winner, plies = max(results.values(), key=liking)
    return winner, plies + 1, tuple(m for m, r in results.items() if r == (winner, plies))


@cache
def solution(text):
    if not children(text):
        return sum(owners(text)), 0, ()
    mover = 1 if text.count("X") == text.count("O") else -1
    return best_play(mover, {m: solution(child)[:2] for m, child in children(text).items()})


def unfinished():
    return sorted(text for text in reachable() if children(text))


def optimal_moves(text):
    return [m for m, child in children(text).items() if solution(child)[0] == solution(text)[0]]
