"""Write the positions that the sampling checks use: python tools/choose_cases.py

They are found in seeded games, and kept for what they cover:

- champion: on each board, a win and a threat on every line for each player; and the edges.
  On a tall board and a wide one, the players take the lines in turn.
- evaluations: the same on 3x3x3 and 4x4. On 4x4x4 the players take the lines in turn. Also the
  most lopsided positions, and the edges of boards whose sides are not as long as their lines.
- sampler: a win on every 3x3 line for each player; where other ways of choosing go wrong;
  and the edges, with three and with four in a row.
"""

import random
from functools import cache
from itertools import count, product
from pathlib import Path

from ttt import CROSSES, NOUGHTS, Board, next_move, open_lines, solve
from ttt.machines.threats import winning_squares
from ttt_course.lessons.shared import chosen
from ttt_course.supplies.games import ConnectFour

PLAYERS = (CROSSES, NOUGHTS)
UPRIGHT = [ConnectFour(shape, 4) for shape in [(4, 5), (5, 6), (6, 7)]]


def threats(board, player):
    return [square for square in winning_squares(board, player) if square in board.moves]


def safe(board):
    return [move for move in board.moves if not threats(board.play(move), -board.turn)]


def full_lines(board, square, player):
    """The lines that this player would complete there."""
    held = {s for s, mark in enumerate(board.cells.flat, 1) if mark == player} | {square}
    return [line for line in board.lines if square in line and held.issuperset(line)]


def game(start, chance, options):
    """The positions of a game that nobody wins, each with the moves so far."""
    board, moves = start, ()
    while True:
        yield board, moves
        wins = threats(board, board.turn)
        if not (choices := options(board, [move for move in board.moves if move not in wins])):
            return
        moves += (chance.choice(choices),)
        board = board.play(moves[-1])


def hinges_on(board, line, gap, player, is_win):
    """Whether the only right move is the gap, and only that line shows it."""
    if (board.turn == player) != is_win or threats(board, player) != [gap]:
        return False
    if full_lines(board, gap, player) != [line]:
        return False
    others = threats(board, -player)
    if is_win:  # A player who misses the win has a block to make, so cannot take it by luck.
        return len(others) == 1 and others != [gap] or board.shape == (3, 3)
    return not others and gap in safe(board)


def luck(board, gap):
    """How likely a player who is blind to the line is to pick the gap all the same."""
    if gap in threats(board, board.turn):
        return 4 if safe(board) == [gap] and board.shape != (3, 3) else 0
    ends = (gap == board.moves[0]) + (gap == board.moves[-1])
    return 2 * ends or int(gap == next_move(board, 1))


def on_line(start, line, player, is_win, turn_of_gap):
    chance, found = random.Random(f"{start.shape} {line} {player} {is_win}"), []
    is_upright = isinstance(start, ConnectFour) and line[1] - line[0] == start.shape[1]
    for attempt in count():
        # The gap moves along the line from case to case, where the game allows it.
        gap = line[0] if is_upright else line[(turn_of_gap + attempt // 40) % len(line)]

        def options(board, moves, gap=gap):
            moves = [m for m in moves if m != gap and (m not in line or board.turn == player)]
            return moves + 6 * [move for move in moves if move in line]

        for board, moves in game(start, chance, options):
            if hinges_on(board, line, gap, player, is_win):
                found.append((luck(board, gap), len(moves), moves))
                if not found[-1][0]:
                    break
        patience = 4000 if found and min(found)[0] > 2 else 400
        if len(found) >= 3 and not min(found)[0] or found and attempt > patience:
            return min(found)[-1]


def on_every_line(start, both_players=True):
    for number, line in enumerate(start.lines):
        for kind, (player, is_win) in enumerate(product(PLAYERS, (True, False))):
            if both_players or player == PLAYERS[(number + is_win) % 2]:
                yield start, on_line(start, line, player, is_win, number + kind)


@cache
def mean(board, counted=PLAYERS):
    means = [mean(board.play(move), counted) for move in board.moves]
    return sum(means) / len(means) if means else board.winner * (board.winner in counted)


def edges_of(board):
    moves, wins, blocks = board.moves, threats(board, board.turn), threats(board, -board.turn)
    free, good = (board.cells == 0).sum(), safe(board)
    few = free <= 5 and len(moves) > 1
    edges = {
        "every move loses at once": len(moves) > 1 and not wins and not good and len(blocks) > 1,
        "the block loses too": len(moves) > 1 and not wins and not good and len(blocks) == 1,
        "every move opens a win": len(moves) > 1 and not wins and not good and not blocks,
        "every playout loses": few and mean(board) == -board.turn,
        "the one safe move loses later": few and len(good) == 1 and mean(board) == -board.turn,
        "every safe move loses later": few and len(good) > 1 and mean(board) == -board.turn,
        "every playout draws": few and not mean(board, (CROSSES,)) and not mean(board, (NOUGHTS,)),
        "one move is left": len(moves) == 1 and free > 1 and not wins and bool(good),
        "the one move loses": len(moves) == 1 and not wins and not good,
        "the last square wins": free == 1 and bool(wins),
        "the last square draws": free == 1 and not wins,
        "the first move draws": free == 2 == len(moves) and not wins and good == [moves[0]],
        "the last move draws": free == 2 == len(moves) and not wins and good == [moves[1]],
        "a win, and two threats": len(wins) == 1 and len(set(blocks) - set(wins)) > 1,
        "a win and no threat": len(wins) == 1 and not blocks and wins[0] in moves[1:-1],
        "nothing is urgent": not wins
        and len(good) == len(moves) > 3
        and free < board.cells.size - 5,
    }
    if not wins and not blocks and good:
        traps = [move for move in moves if move not in good]
        edges["the first move is a trap"] = moves[0] in traps
        edges["the last move is a trap"] = moves[-1] in traps
        edges["the likeliest move is a trap"] = bool(traps) and next_move(board, 1) in traps
        edges["all but one are traps"] = len(good) == 1 and len(traps) > 1
    return [edge for edge, holds in edges.items() if holds]


def at_the_edges(start, games, most_free=99):
    chance, found = random.Random(str(start.shape)), {}
    for number in range(games):

        def options(board, moves, is_careful=number % 2):
            return is_careful and [move for move in safe(board) if move in moves] or moves

        for board, moves in game(start, chance, options):
            if not board.is_over and (board.cells == 0).sum() <= most_free:
                for edge in edges_of(board):
                    found.setdefault((edge, board.turn), []).append(moves)
    return [(start, min(ways, key=len)) for ways in found.values()]


def lost_later(start, games):
    """Rare positions: some moves are safe, and yet every playout is lost."""
    chance, found = random.Random(0), {}
    for _ in range(games):
        for board, moves in game(start, chance, lambda _, moves: moves):
            if len(moves) >= start.cells.size - 5 and mean(board) == -board.turn and safe(board):
                found.setdefault((board.turn, len(safe(board)) > 1), (start, moves))
    return found.values()


def lopsided(start, games):
    """A win to take and a threat to block, where open_lines is as far from 0 as can be found."""
    chance, found = random.Random(0), {}
    for _, leader in product(range(games), PLAYERS):

        def options(board, moves, leader=leader):  # Both players help the leader.
            moves.sort(key=lambda m: -leader * open_lines(board.play(m)) + 3 * chance.random())
            return moves[:1]

        for board, moves in game(start, chance, options):
            squares = threats(board, leader)
            if board.turn == leader and squares:
                rest = [move for move in safe(board) if move not in squares]
            else:
                rest = squares if len(squares) == 1 and not threats(board, -leader) else []
            for move in rest:
                lead = leader * open_lines(board.play(move))
                found.setdefault((leader, board.turn), []).append((lead, moves))
    return [(start, max(ways)[1]) for ways in found.values()]


def clearly_worse(board, move):
    best = max(board.turn * mean(board.play(other)) for other in board.moves)
    return board.turn * mean(board.play(move)) < best - 0.34


def where_rivals_go_wrong(start, games, most_free):
    rivals = [
        lambda board, child: mean(child),
        lambda board, child: -mean(child),
        lambda board, child: -board.turn * mean(child),
        lambda board, child: board.turn * child.winner,
        lambda board, child: board.turn * mean(child, (board.turn,)),
        lambda board, child: board.turn * mean(child, (-board.turn,)),
        lambda board, child: board.turn * solve(child).winner,
    ]
    chance = random.Random(0)
    ways = dict(way for _ in range(games) for way in game(start, chance, lambda _, moves: moves))
    boards = [board for board in ways if (board.cells == 0).sum() <= most_free and board.moves]
    boards.sort(key=lambda board: -len(ways[board]))
    for rival, player, step in product(rivals[: 7 if start == Board() else 1], PLAYERS, (1, -1)):
        for board in (board for board in boards if board.turn == player):
            choice = max(board.moves[::step], key=lambda m, b=board: rival(b, b.play(m)))
            if clearly_worse(board, choice):
                yield start, ways[board]
                break


def write(name, cases, order):
    rows = []
    for start, moves in sorted(dict.fromkeys(cases), key=lambda case: order(*case)):
        kind = [type(start).__name__, "x".join(map(str, start.shape)), start.in_a_row]
        rows.append(" ".join(map(str, [*kind, *moves])) + "\n")
    (Path(chosen.__file__).parent / "cases" / f"{name}.txt").write_text("".join(rows), "ascii")
    print(name, len(rows), flush=True)


if __name__ == "__main__":
    flat, four, cube = Board(), Board((4, 4)), Board((3, 3, 3))
    cases = [*where_rivals_go_wrong(flat, 3000, 6), *at_the_edges(flat, 300, 6)]
    cases += [
        (flat, on_line(flat, line, player, True, 1)) for line in flat.lines for player in PLAYERS
    ]
    for start in (four, UPRIGHT[0]):
        cases += [*where_rivals_go_wrong(start, 100, 3), *at_the_edges(start, 300, 2)]
    write("sampler", cases, lambda start, moves: (start.cells.size, -len(moves)))

    cases = [(cube, (14, 1, 3, 25)), *on_every_line(cube), *at_the_edges(four, 300)]
    cases += [*on_every_line(four), *on_every_line(Board((4, 4, 4)), both_players=False)]
    for start in (four, cube, Board((4, 4, 4))):
        cases += lopsided(start, 200)
    for start in (Board((3, 4), 3), Board((5, 4), 4), Board((5, 5), 3), Board((4, 4, 4), 3)):
        cases += at_the_edges(start, 30)
    write("evaluations", cases, lambda start, moves: (start.cells.size, len(moves)))

    cases = [(start, ()) for start in UPRIGHT] + [*lost_later(UPRIGHT[0], 40_000)]
    for start in UPRIGHT:
        cases += [*on_every_line(start), *at_the_edges(start, 400)]
    cases += at_the_edges(ConnectFour((4, 4), 4), 200)
    for start in (ConnectFour((7, 5), 4), ConnectFour((4, 9), 4)):
        cases += [*on_every_line(start, both_players=False), *at_the_edges(start, 200)]
    write("champion", cases, lambda start, moves: (len(moves), start.cells.size))
