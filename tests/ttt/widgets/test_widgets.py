import ipywidgets as widgets
import numpy as np
import pytest

from tests.support.helpers import find, played
from tests.support.variant_boards import ConnectFour, Misere
from ttt import CROSSES, NOUGHTS, Board, GameWidget, InvalidBoard, TooLarge, forced_win


def click(game, *squares):
    for square in squares:
        game._view.buttons[square].click()


def enter(box, text):
    box.value = text
    box._handle_custom_msg({"event": "submit"}, [])


def test_a_whole_game_and_the_clicks_that_must_change_nothing():
    game = GameWidget()
    click(game, 1, 1)
    assert game.board == played(1) and "taken" in game._status.value
    assert "NOUGHTS to move" in game._status.value
    click(game, 4, 2, 5, 3, 9)
    assert game.board == played(1, 4, 2, 5, 3)
    assert "CROSSES wins with 1, 2, 3" in game._status.value and "over" in game._status.value
    won = [square for square, b in game._view.buttons.items() if "ttt-won" in b._dom_classes]
    assert won == [1, 2, 3]
    find(game, "Undo").click()
    assert game.board == played(1, 4, 2, 5)
    find(game, "New game").click()
    assert game.board == Board() and game._view.buttons[1].description == "1"


def test_two_widgets_share_nothing():
    one, other = GameWidget(), GameWidget()
    click(one, 5)
    find(one, "NOUGHTS").label = "random"
    click(other, 1)
    assert other.board == played(1) and len(one.board.moves) == 7


def test_typed_moves_stay_text():
    game = GameWidget()
    enter(game._typed, " 5 ")
    enter(game._typed, "<img src=x>")
    assert game.board == played(5)
    assert "&lt;img" in game._status.value and "<img" not in game._status.value


@pytest.mark.parametrize(
    ("error", "words"),
    [
        (ZeroDivisionError("<b>"), "&lt;b&gt;"),
        (KeyboardInterrupt, "interrupted"),
        (SystemExit, "Exit"),
    ],
)
def test_the_game_survives_a_player_that_raises(error, words):
    def player(board):
        raise error

    game = GameWidget(noughts=player)
    game.play(5)
    assert game.board == played(5) and words in game._status.value
    assert "thinking" not in game._status.value
    game.play(1)
    assert game.board == played(5, 1)


@pytest.mark.parametrize(("square", "words"), [(5, "taken"), (None, "None"), ("1", "whole number")])
def test_the_game_survives_an_illegal_choice(square, words):
    game = GameWidget(noughts=lambda board: square)
    game.play(5)
    assert game.board == played(5) and words in game._status.value


def test_the_machine_says_it_is_thinking_and_what_it_searched():
    game = GameWidget(Board((3, 3, 3)), noughts=2)
    seen, picture = [], game._view.cube.value
    game._status.observe(lambda change: seen.append(change.new), "value")
    game.play(1)
    assert "NOUGHTS is thinking" in seen[0] and "played 14 after searching" in seen[-1]
    assert game._view.cube.value != picture
    game.undo()
    assert game.board == Board((3, 3, 3))


def test_choosing_who_starts_never_throws_a_game_away():
    game = GameWidget(noughts="perfect")
    find(game, "Starts").value = NOUGHTS
    assert game.board == played(1, first=NOUGHTS)
    game.undo()
    assert game.board == played(1, first=NOUGHTS)
    game.play(5)
    before = game.board
    find(game, "Starts").value = CROSSES
    assert game.board == before
    game.new_game()
    assert game.board == Board()


@pytest.mark.parametrize("turn", [lambda board: CROSSES, lambda board: Board.turn.fget(board)])
def test_who_starts_can_be_chosen_unless_a_subclass_fixes_it(turn):
    kind = type("Mine", (Board,), {"turn": property(turn)})
    assert find(GameWidget(kind()), "Starts").disabled == (kind(first=NOUGHTS).turn == CROSSES)


def test_two_machines_play_to_the_end():
    game = GameWidget(crosses="perfect", noughts=9)
    assert game.board.is_over and "draw" in game._status.value


def test_hints_and_perfect_play_only_where_the_board_can_be_solved():
    game = GameWidget(Board((3, 3, 3)))
    find(game, "Hints").value = True
    assert [game._view.buttons[s].description for s in (1, 14)] == ["1\nloss in 10", "14\nwin in 7"]
    large = GameWidget(Board((6, 6), 4), hints=True)
    assert "too large" in large._legend.value
    assert "perfect" not in dict(find(large, "NOUGHTS").options)
    with pytest.raises(TooLarge):
        GameWidget(Board((6, 6), 4), noughts="perfect")
    with pytest.raises(ValueError, match="A player is"):
        GameWidget(noughts="clever")


def test_a_click_on_a_taken_square_does_not_hide_the_machines_move():
    game = GameWidget(noughts=1)
    click(game, 1, 1)
    assert "NOUGHTS played 5" in game._status.value and "1 is taken" in game._status.value


def test_hints_show_a_forced_win_where_the_board_cannot_be_solved():
    game = GameWidget(played(1, 22, 4, 43, 13, 59, shape=(4, 4, 4)), hints=True)
    win = forced_win(game.board)
    assert len(win) > 1 and f"{win[0]} ({win[1]})" in game._legend.value
    hinted = {s: b.description for s, b in game._view.buttons.items() if "\n" in b.description}
    assert hinted == {win[0]: f"{win[0]}\nwin in {len(win)}"}
    click(game, win[0])
    assert "NOUGHTS has no win by threats" in game._legend.value


def test_connect_four():
    game = GameWidget(ConnectFour("red"), noughts=4, hints=True)
    assert find(game, "Hints").layout.display == "none" and not game._legend.value
    assert "perfect" not in dict(find(game, "NOUGHTS").options)
    click(game, 1)
    assert game.board == ConnectFour("red") and "cannot be played" in game._status.value
    click(game, 39)
    assert np.count_nonzero(game.board.cells) == 2 and len(game.board.moves) == 7
    game.undo()
    assert game.board == ConnectFour("red")
    find(game, "Starts").value = NOUGHTS
    assert game.board.cells[-1].sum() == NOUGHTS and game.board.colour == "red"
    game.new_game()
    assert game.board.cells[-1].sum() == NOUGHTS and len(game.board.moves) == 7
    with pytest.raises(InvalidBoard, match="look level"):
        GameWidget(ConnectFour("red"), noughts="perfect")


def test_a_game_that_the_line_loses():
    game = GameWidget(Misere())
    click(game, 1, 4, 2, 5, 3)
    assert "NOUGHTS wins! CROSSES made the line 1, 2, 3." in game._status.value
    assert GameWidget(Misere(), crosses=9, noughts=9).board.winner == 0


def test_the_game_survives_rules_that_raise():
    class Faulty(Board):
        @property
        def moves(self):
            return super().moves if self.cells[1, 1] == 0 else 1 / 0

    game = GameWidget(Faulty())
    click(game, 5)
    assert game.board == Faulty() and "Faulty stopped with ZeroDivision" in game._status.value


def test_closing_frees_every_widget(monkeypatch):
    opened = []
    monkeypatch.setattr(widgets.Widget, "_widget_construction_callback", opened.append)
    game = GameWidget(Board((2, 2, 2)), hints=True)
    game.close()
    assert len(opened) > 50 and [part for part in opened if part.comm is not None] == []
