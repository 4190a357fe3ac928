"""Noughts and crosses for two people, NOUGHTS and CROSSES: a model answer to exercise 1.4.

The players take turns to type the number of a square. The program keeps the board, refuses
bad moves and says how the game ended. It does not play.
"""

# Naming conventions
#   UPPER_CASE  a constant: CROSSES, NO_WINNER
#   lower_case  a variable or a function. Variables are nouns (the_board, player), and
#               functions say what they do (display_board, check_for_winner)
#   the_board   three rows of three integers, each CROSSES, NOUGHTS or EMPTY
#   square      a number from 1 to 9, as the players see it
#   row, column numbers from 0 to 2, as Python counts

# The players are +1 and -1, so the other player is -player, and a line's total shows a win.
CROSSES = 1
NOUGHTS = -1
EMPTY = 0
NO_WINNER = 0

NAMES = {CROSSES: "CROSSES", NOUGHTS: "NOUGHTS"}
SYMBOLS = {CROSSES: "X", NOUGHTS: "O"}
LINES = [[1, 2, 3], [4, 5, 6], [7, 8, 9], [1, 4, 7], [2, 5, 8], [3, 6, 9], [1, 5, 9], [3, 5, 7]]


def get_mark(the_board, square):
    """What a square holds."""
    return the_board[(square - 1) // 3][(square - 1) % 3]


def put_mark(the_board, square, player):
    """Give a square to a player."""
    the_board[(square - 1) // 3][(square - 1) % 3] = player


def display_board(the_board):
    """Print X or O on each taken square, and on each free one the number to type."""
    for row in range(3):
        for column in range(3):
            mark = the_board[row][column]
            if mark == EMPTY:
                print(3 * row + column + 1, end=" ")
            else:
                print(SYMBOLS[mark], end=" ")
        print()


def check_for_winner(the_board):
    """The player who has a line, or NO_WINNER."""
    for line in LINES:
        total = 0
        for square in line:
            total = total + get_mark(the_board, square)
        if total == 3 * CROSSES:
            return CROSSES
        if total == 3 * NOUGHTS:
            return NOUGHTS
    return NO_WINNER


def ask_for_square(the_board, player):
    """A free square. Only a legal move leaves the loop, so a mistake never costs a turn."""
    while True:
        text = input(NAMES[player] + ", your move: ")
        try:
            square = int(text)
        except ValueError:
            print("That is not a whole number. Type one from 1 to 9.")
            continue
        # The range comes first, because a square off the board cannot be looked at.
        if square < 1 or square > 9:
            print("That number is out of range. The squares go from 1 to 9.")
        elif get_mark(the_board, square) != EMPTY:
            print("That square is taken. Choose a free one.")
        else:
            return square


def play():
    """Play one game, and announce its result."""
    the_board = [[EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY], [EMPTY, EMPTY, EMPTY]]
    player = CROSSES
    winner = NO_WINNER
    moves_made = 0
    while winner == NO_WINNER and moves_made < 9:
        display_board(the_board)
        put_mark(the_board, ask_for_square(the_board, player), player)
        winner = check_for_winner(the_board)
        moves_made = moves_made + 1
        player = -player

    display_board(the_board)
    # A full board is not always a draw: the move that fills it may also win.
    if winner == NO_WINNER:
        print("The game is a draw.")
    else:
        print(NAMES[winner], "wins!")


try:
    play()
except (EOFError, KeyboardInterrupt, UnicodeDecodeError):
    # The input ended, or somebody pressed Ctrl-C, or what came was not text.
    print()
    print("The game was left unfinished. Goodbye.")
