"""GameWidget and the shared controls, with a real mouse and keyboard."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.end_to_end
in_both_apps = pytest.mark.parametrize("app", ["lab", "notebook"])

# A panel of the shared controls, which lists what its box is given.
CONTROLS = """import ipywidgets as w
from ttt.widgets.controls import Panel, TextBox, named, status_line
status = status_line("0", "900px")
status.value = "heard:"
def on_enter(text):
    status.value += f" [{text}={box.value}]"
box = named(TextBox(on_enter), "Position")
play, slider = w.Play(interval=100, max=9999), named(w.IntSlider(), "Step")
Panel([box, status, play, slider, named(w.Dropdown(options="abc"), "Letter")], "A test")"""

# Keeps the kernel busy until the test says, so that nothing depends on the machine's speed.
WAIT = """import os, time
def wait():
    while not os.path.exists("go"):
        time.sleep(0.02)
    os.remove("go")
"""


@pytest.fixture
def go(jupyter):
    return (jupyter[0] / "go").touch


@in_both_apps
def test_the_shared_controls(open_notebook, go, app):
    notebook = open_notebook(
        "# Title", CONTROLS, WAIT + "print('busy', flush=True); wait()", "'below'", app=app
    )
    before, keys = notebook.sources(), notebook.page.keyboard
    cell = notebook.run("Panel(")
    status, box = cell.get_by_role("status"), cell.get_by_role("textbox", name="Position")
    expect(status).to_have_text("heard:")
    live_region = status.element_handle()

    expect(notebook.run("'busy'").locator(".jp-OutputArea")).to_contain_text("busy")
    box.press_sequentially("XO. .X.\n ..O\n")
    go()
    expect(status).to_have_text("heard: [XO. .X.=XO. .X.] [XO. .X. ..O=XO. .X. ..O]")
    expect(box).to_have_value("XO. .X. ..O")
    assert live_region.evaluate("node => node.isConnected")

    slider, menu = cell.get_by_role("slider", name="Step"), cell.get_by_label("Letter")
    slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuenow", "1.0")
    keys.press("x")
    menu.press("ArrowDown")
    expect(menu).to_have_value("b")
    keys.press("x")
    assert notebook.sources() == before


def test_play_stops_when_its_cell_is_run_again(open_notebook):
    notebook = open_notebook(
        CONTROLS, "old = play; print('was', old.playing)", "print('now', old.playing)"
    )
    cell = notebook.run("Panel(")
    cell.get_by_role("button", name="Play or pause").click()
    expect(notebook.run("'was'")).to_contain_text("was True")
    notebook.run("Panel(", "Panel( ")
    expect(cell.locator(".fa-play")).to_be_visible()
    notebook.wait_until_idle()
    expect(notebook.run("'now'")).to_contain_text("now False")


def square(cell, number):
    return cell.get_by_title(f"Square {number}", exact=True)


def game_in(notebook):
    cell = notebook.run("GameWidget(")
    expect(square(cell, 1)).to_have_accessible_name("Square 1, free")
    return cell, cell.get_by_role("status")


@pytest.fixture
def slow_game(open_notebook):
    """A 4x4 game against a machine that takes the last free square when the test says."""
    player = "def player(board):\n    wait()\n    return board.moves[-1]\n"
    game = "import ttt\nttt.GameWidget(ttt.Board((4, 4)), noughts=player)"
    return game_in(open_notebook(WAIT + player + game))


def test_level_4_always_replies_and_the_large_cube_fits_the_screen(open_notebook):
    notebook = open_notebook("import ttt\nttt.GameWidget(ttt.Board((4, 4, 4)), noughts=4)")
    cell, status = game_in(notebook)
    said = []
    for turn, number in enumerate([52, 47, 51, 3, 34, 33], 1):
        square(cell, number).click()
        expect(cell.locator(".ttt-o")).to_have_count(turn)
        expect(status).to_contain_text("CROSSES to move")
        said.append(status.inner_text())
    assert all("NOUGHTS played" in text for text in said)
    assert any("looked only 3 plies ahead" in text for text in said)
    for part in (status, square(cell, 1), square(cell, 64), cell.get_by_alt_text("The cube")):
        expect(part).to_be_in_viewport(ratio=1)


def test_what_is_typed_while_the_machine_thinks_is_played_whole(slow_game, go):
    cell, status = slow_game
    square(cell, 6).click()
    expect(status).to_contain_text("thinking")
    box = cell.get_by_role("textbox", name="Square to play")
    box.press_sequentially("11\n12\n13\n1")
    for reply in (16, 15, 14, 10):
        go()
        expect(square(cell, reply)).to_have_text("O")
    for number in (11, 12, 13):
        expect(square(cell, number)).to_have_accessible_name(f"Square {number}, X")
    expect(cell.locator(".ttt-x")).to_have_count(4)
    expect(box).to_have_value("1")


def test_clicks_while_the_machine_thinks_are_ignored(slow_game, go):
    cell, status = slow_game
    # The second comes before the kernel can have said that it is thinking.
    cell.locator(".ttt-square").evaluate_all("all => { all[0].click(); all[1].click(); }")
    expect(status).to_contain_text("thinking")
    square(cell, 3).click()
    square(cell, 4).press("Enter")
    go()
    expect(status).to_contain_text("NOUGHTS played 16")
    go()
    square(cell, 5).click()
    expect(status).to_contain_text("NOUGHTS played 15")
    square(cell, 5).dispatch_event("click", {"detail": 2})  # The slow half of a double-click.
    cell.get_by_label("Hints").check()
    expect(cell.locator(".ttt-legend")).to_contain_text("best play")
    expect(status).not_to_contain_text("taken")
    expect(cell.locator(".ttt-x")).to_have_count(2)


@in_both_apps
def test_a_game_by_keyboard_leaves_the_notebook_alone(open_notebook, app):
    notebook = open_notebook(
        "# Title",
        "import ttt\nttt.GameWidget()",
        "import ipywidgets\nipywidgets.Button(description='Home-made')",
        "'below'",
        app=app,
    )
    before, keys = notebook.sources(), notebook.page.keyboard
    cell, status = game_in(notebook)
    square(cell, 3).dblclick()
    expect(status).to_have_text("NOUGHTS to move (O)CROSSES played 3.")
    for key, number in [("Left", 2), ("Left", 1), ("Left", 1), ("Down", 4), ("Right", 5)]:
        keys.press(f"Arrow{key}")
        expect(square(cell, number)).to_be_focused()
    keys.type("xdd5m")
    keys.press("Enter")
    expect(square(cell, 5)).to_have_text("O")
    keys.press("ArrowUp")
    keys.press("Space")
    expect(square(cell, 2)).to_have_text("X")
    cell.get_by_label("Square to play").press_sequentially("9\n1\n")
    expect(status).to_contain_text("CROSSES wins with 1, 2, 3")

    menu = cell.get_by_role("combobox", name="NOUGHTS")
    menu.press("ArrowDown")
    expect(menu).to_have_value("random")
    status.click()
    keys.press("x")
    notebook.run("Home-made").get_by_role("button", name="Home-made").click()
    keys.type("xm")
    assert notebook.sources() == before
    expect(square(cell, 1)).to_be_visible()

    # Outside a widget the keys are still Jupyter's.
    notebook.select("'below'").locator(".jp-InputPrompt").click()
    keys.press("x")
    expect(notebook.page.get_by_text("'below'")).to_have_count(0)
