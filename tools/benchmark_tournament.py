"""Time ttt tournament, and see how well its table ranks: python tools/benchmark_tournament.py"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from tests.support.classwork import read, zipped
from tests.support.games import ConnectFour
from ttt_course import tournament
from ttt_course.contest.entrants import Entrant
from ttt_course.contest.referee import Referee

QUICK = "import random\ndef my_champion(board): return random.choice(board.moves)\n"
STUDENTS, CLASSES, SPREAD = 120, 100, 300


def ranked(ratings, rounds, seed=0):
    """The kit's pairings and table, with each game decided by lot, at Elo's odds."""
    luck = random.Random(seed)

    class ByLot(Referee):
        def _play(self, opening, crosses, noughts):
            yield from ()
            chance = 1 / (1 + 10 ** ((ratings[int(noughts)] - ratings[int(crosses)]) / 400))
            return (), 1 if luck.random() < chance else -1, {}

    referee = ByLot({str(n): Entrant(len) for n in range(len(ratings))}, None, 1, seed, 0)
    list(referee.play(1, rounds))
    return referee.standings()


def ranking():
    print("| Rounds | Games | Rank correlation | Mean error in places | Best ten in the top ten |")
    for rounds in (3, 7, 14, None):
        figures = []
        for seed in range(CLASSES if rounds else 10):
            ratings = sorted(np.random.default_rng(seed).normal(0, SPREAD, STUDENTS), reverse=True)
            standings = ranked(ratings, rounds, seed)
            names = sorted(standings.points, key=lambda _: random.Random(f"{seed} {_}").random())
            true = np.array([int(name) for name in sorted(names, key=standings.place)])
            found = np.arange(STUDENTS)
            figures.append(
                [np.corrcoef(true, found)[0, 1], abs(true - found).mean(), sum(true[:10] < 10)]
            )
        correlation, error, best = np.mean(figures, axis=0)
        games = len(standings.games)
        name = rounds or "All play all"
        print(f"| {name} | {games:,} | {correlation:.2f} | {error:.0f} | {best:.1f} |")


def whole_class(folder):
    files = {f"Student {n}_{n}_assignsubmission_file/player.py": QUICK for n in range(STUDENTS)}
    (folder / "class.zip").write_bytes(zipped(files))
    began = time.perf_counter()
    command = [sys.executable, "-m", "ttt", "tournament", "class.zip"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    seconds, out = time.perf_counter() - began, folder / "class-tournament"
    games = [json.loads(line)[1] for line in next(out.glob("*.jsonl")).read_text().split("\n")[1:]]
    assert len(read(out / "standings.csv", "player")) == STUDENTS and not any(g[2] for g in games)
    moves = sum(len(game[0]) - 2 for game in games)
    print(f"ttt tournament: {len(games)} games and {moves:,} moves in {seconds:.1f} s")


def one_move(folder):
    """Two players use one core. Loading is left out, by timing 1 opening and then 201."""
    (folder / "a.py").write_text(QUICK)
    runs = []
    for games in (1, 201):
        began = time.perf_counter()
        played = tournament(
            dict.fromkeys("ab", folder / "a.py"), ConnectFour((6, 7), 4), games=games
        )
        runs.append((time.perf_counter() - began, sum(len(game.moves) for game in played.games)))
    seconds, moves = np.subtract(runs[1], runs[0])
    print(f"The kit adds {1000 * seconds / moves:.2f} ms to a move")


def main():
    with TemporaryDirectory() as place:
        whole_class(Path(place))
        one_move(Path(place))
    ranking()


if __name__ == "__main__":
    main()
