"""A first try at the console assignment. It seems to work at first, but it has faults."""

LINES = [[1, 2, 3], [4, 5, 6], [7, 8, 9], [1, 4, 7], [2, 5, 8], [3, 6, 9], [1, 5, 9], [3, 5, 7]]


def name_of(player):
    if player == 1:
        return "CROSSES"
    return "NOUGHTS"


def display_board(the_board):
    for row in the_board:
        text = ""
        for mark in row:
            if mark == 1:
                text = text + "X "
            elif mark == -1:
                text = text + "O "
            else:
                text = text + ". "
        print(text)


def check_for_winner(the_board):
    marks = the_board[0] + the_board[1] + the_board[2]
    for line in LINES:
        total = 0
        for square in line:
            total = total + marks[square - 1]
        if total == 3:
            return 1
        if total == -3:
            return -1
    return 0


def is_full(the_board):
    marks = the_board[0] + the_board[1] + the_board[2]
    return 0 not in marks


def play():
    the_board = [[0, 0, 0], [0, 0, 0], [0, 0, 0]]
    player = 1
    while True:
        display_board(the_board)
        text = input(name_of(player) + ", your move: ")
        if not text.isdigit() or int(text) > 9:
            print("Type a number from 1 to 9.")
            continue
        row = (int(text) - 1) // 3
        column = (int(text) - 1) % 3
        if the_board[row][column] == 0:
            the_board[row][column] = player
        else:
            print("That square is taken.")
        player = -player
        if is_full(the_board):
            print("It is a draw.")
            return
        winner = check_for_winner(the_board)
        if winner != 0:
            print(name_of(winner), "wins!")
            return


play()
