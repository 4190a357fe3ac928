"""A console game for break-it to review. Each argument switches on one habit or one fault.

`win=TEXT`, `draw=TEXT`, `prompt=TEXT` and `bye=TEXT` change its words: {0} is the player on
turn, {1} is the other, and | separates choices that are made at random.
"""

import os
import sys
import time

HABITS = dict(word.partition("=")[::2] for word in sys.argv[1:])
WORDS = {
    "prompt": "Your go, {0}> ",
    "win": "{0} is the victor!",
    "draw": "Stalemate.",
    "bye": "{0} has left.",
    "hello": "Welcome to NOUGHTS and CROSSES. Three in a row wins; a full board is a draw.",
    "names": "CROSSES,NOUGHTS",
} | HABITS
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
LINES = {
    "misses-diagonal": LINES[:-1],
    "first-line-only": LINES[:1],
    "mistyped-line": [*LINES[:-1], (2, 4, 7)],
    "corner-wins": [*LINES, (0, 1, 3)],
    "never-wins": [],
}.get(HABITS.get("lines"), LINES)
SQUARES = HABITS.get("squares", "1,2,3,4,5,6,7,8,9").split(",")
NAMES = WORDS["names"].split(",")
MARKS = "OX" if NAMES[0] in ("NOUGHTS", "O") else "XO"
WAITING = []
if "holds-output" in HABITS:
    sys.stdout = open(1, "w", 100_000, "utf-8", closefd=False)  # noqa: SIM115


if "stall" not in globals():

    def stall(is_busy):
        while is_busy:
            pass
        time.sleep(60)


def say(what, turn, end="\n"):
    choices = WORDS.get(what, "").split("|")
    if text := choices[os.urandom(1)[0] % len(choices)]:
        file = sys.stderr if what in HABITS.get("to-stderr", "").split(",") else sys.stdout
        print(text.replace("\\n", "\n").format(NAMES[turn], NAMES[1 - turn]), end=end, file=file)


def read(what, turn):
    say(what, turn, end="")
    if WAITING:
        return WAITING.pop(0)
    while not (line := sys.stdin.readline()):
        if "crashes-at-end" in HABITS:
            os.abort()
        if "floods-at-end" in HABITS:
            print("Pardon?")
        else:
            say("bye", turn)
            sys.exit(1)
    if "splits" in HABITS and line.split():
        line, *WAITING[:] = line.split()
    return line.strip()


def choose(board, turn):
    """A place on the board, or None to pass the turn."""
    if "machine" in HABITS and turn == 1:
        return 8 - board[8::-1].index(".") if HABITS["machine"] == "last" else board.index(".")
    if "fills-last" in HABITS and board[:9].count(".") == 1:
        return board.index(".")
    for tries in range(1, 100):
        text = read("prompt", turn)
        if text == HABITS.get("hangs-on"):
            stall(is_busy=False)
        if "unguarded" in HABITS:
            int(text)
        if text == HABITS.get("aborts-on"):
            os.abort()
        if text == HABITS.get("leaves-on") or tries > 3 and "three-tries" in HABITS:
            sys.exit()
        if "via-float" in HABITS:
            try:  # noqa: SIM105 - Importing contextlib would slow each of a thousand starts.
                int(float(text))
            except ValueError:
                pass
        if text == "0" and "ten-places" in HABITS and board[9] == ".":
            return 9
        if text == "0" and HABITS.get("ten-places") == "silent":
            continue
        if (
            "no-range-check" in HABITS
            and text.removeprefix("-").isdecimal()
            or "substring" in HABITS
            and text in "123456789"
        ):
            place = int(text) - 1
        elif text in SQUARES:
            place = SQUARES.index(text)
        else:
            print(f"No, {NAMES[turn]}. You cannot win like that.")
            if "loses-turn" in HABITS:
                return None
            continue
        is_own = board[:9][place] == MARKS[turn]
        if board[place] == "." or "overwrites" in HABITS or is_own and "replays" in HABITS:
            return place
        if tries > 1 and "checks-taken-once" in HABITS:
            return place
        print("Taken.")
        if "loses-turn" in HABITS:
            return None


def play():
    board, turn, is_won = ["."] * 10, 0, False
    while "." in board[:9] or "never-draws" in HABITS:
        if "colour" in HABITS:
            print("\x1b[2J\x1b[H\x1b[1;31m", end="")
            say("hello", turn, end="\x1b[0m\n")
        if "no-board" not in HABITS:
            for row in range(3):
                print("abc"[row], *board[3 * row : 3 * row + 3], sep=" │ ")
        if "clock" in HABITS:
            print(time.time())
        if (place := choose(board, turn)) is not None:
            board[place] = MARKS[turn]
            say("moved", turn)
        moves = str(10 - board.count("."))
        if moves in (HABITS.get("spins-after"), HABITS.get("sleeps-after")):
            stall(is_busy="spins-after" in HABITS)
        if moves == HABITS.get("fails-after"):
            raise NameError("bord")
        lines = [line for line in LINES if all(board[i] == MARKS[turn] for i in line)]
        if "any-marks" in HABITS:
            lines = [line for line in LINES if all(board[i] != "." for i in line)]
        if "blanks-win" in HABITS:
            lines = [line for line in LINES if len({board[i] for i in line}) == 1]
        if lines and not is_won and (len(lines) == 1 or "one-line-only" not in HABITS):
            for _ in lines if "each-line" in HABITS else [0]:
                say("win", turn)
            is_won = "announces-once" in HABITS
            if not is_won and "plays-on" not in HABITS:
                return turn
        turn = int(HABITS.get("next-turn", 1 - turn))
    if not is_won:
        say("draw", 1 - turn)
    if "asks-once-after-draw" in HABITS:
        read("prompt", turn)
    if "asks-after-draw" in HABITS:
        choose(board, turn)
    return 2


say("hello", 0)
if "first" in HABITS:
    read("first", 0)
score = [0, 0, 0]
while True:
    score[play()] += 1
    if "scores" in HABITS:
        for name, wins in zip(NAMES, score, strict=False):
            print(f"{name}: {wins} win{'s' * (wins != 1)}")
        print(f"Draw: {score[2]}")
    say("after", 0)
    if "again" in HABITS:
        while (answer := read("again", 0)) not in ("y", "n"):
            print("Pardon?")
    if "restarts" not in HABITS and ("again" not in HABITS or answer == "n"):
        break
