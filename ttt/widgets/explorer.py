"""TreeExplorer: step through a search, one sentence at a time."""

from collections.abc import Callable
from contextlib import suppress
from html import escape
from typing import Any

import ipywidgets as widgets

from ..board import Board
from ..errors import InvalidBoard, TooLarge
from ..evaluation import Evaluation
from ..game import Position
from ..inner.boards import has_ordinary_rules
from ..inner.stopping import stoppable
from ..inner.tree_text import is_tree_text
from ..inner.walk import Ordering
from ..squares.marks import CROSSES, NOUGHTS
from ..squares.text import one_line_text
from ..textbook import TextbookTree, next_player
from ..validation import parse_board
from .controls import Panel, Status, named, pause, text_box
from .narration import is_cut_short, meaning_of_scores, sentence
from .step_pictures import StepPictures, window_text
from .steps import SEARCHES, Replay, as_position, first_replay, replay_of


class TreeExplorer(Panel):
    """Replay a search of any position. With a depth, a Board's leaves are scored by open_lines.

    The usual search is alpha-beta or, in a game with dice, expectiminimax.
    `evaluate` is passed on to the search, and so is `ordered` if the search is alpha-beta.
    """

    @stoppable()
    def __init__(
        self,
        board: Position | str | list[Any] = "XOX OO. .X.",
        search: object = None,
        depth: int | None = None,
        *,
        evaluate: Evaluation | None = None,
        ordered: bool | Ordering = False,
    ) -> None:
        self._start = start = as_position(board)
        self._options: dict[str, Any] = {"evaluate": evaluate, "ordered": ordered}
        replay = first_replay(start, search, depth, evaluate, ordered)
        pictures = StepPictures(replay)

        self._position = text_box(
            "XO. .X. ..O, or [[3, 12], [2, 4]], or [2, Chance([(0.9, [1, 4]), (0.1, 30)])]",
            lambda _: self._reload(replay_of),
            value=_as_text(start),
            description="Position",
            layout={"width": "600px", "display": "flex" if _as_text(start) else "none"},
        ).add_class("ttt-position")
        menu = {"width": "130px"}
        self._search = named(
            widgets.Dropdown(options=SEARCHES, value=replay.search, layout=menu), "Search"
        )
        depths = dict.fromkeys([None, 1, 2, 3, 4, depth])
        choices = [("to the end" if d is None else f"depth {d}", str(d)) for d in depths]
        self._depth = named(
            widgets.Dropdown(options=choices, value=str(depth), layout=menu), "Depth"
        )
        self._slider = widgets.IntSlider(readout=False, continuous_update=False)
        self._player = widgets.Play(interval=2000, show_repeat=False)
        back = widgets.Button(description="Back", layout={"width": "70px"})
        forward = widgets.Button(
            description="Next", button_style="primary", layout={"width": "70px"}
        )
        self._story = Status(layout={"min_height": "66px", "max_width": "940px"})
        self._story.add_class("ttt-story")
        self._image = widgets.Image(format="png", layout={"max_width": "100%"})
        self._load(replay, pictures)

        back.on_click(lambda _: setattr(self, "step", self.step - 1))
        forward.on_click(lambda _: setattr(self, "step", self.step + 1))
        widgets.link((self._slider, "value"), (self._player, "value"))
        self._slider.observe(lambda _: self._show(), "value")
        for menu in (self._search, self._depth):
            menu.observe(self._on_menu, "value")
        parts = [
            widgets.HBox([self._position, self._search, self._depth]),
            widgets.HBox([back, forward, self._player, named(self._slider, "Step")]),
            self._story,
            named(self._image, "The tree of the search so far"),
        ]
        super().__init__(parts, layout={"align_items": "flex-start"})
        self.add_class("ttt-explorer")

    @property
    def step(self) -> int:
        """The step on show, from 0. Setting it past either end stops at that end."""
        return int(self._slider.value)

    @step.setter
    def step(self, number: int) -> None:
        self._slider.value = number

    def __repr__(self) -> str:
        return "A search to step through appears here when you run this cell in JupyterLab."

    def _on_menu(self, change: Any) -> None:
        if change.new != self._on_show[change.owner]:  # Or else a refused choice is being put back.
            self._reload(Replay)

    def _reload(self, run: Callable[..., Replay]) -> None:
        depth = None if self._depth.value == "None" else int(self._depth.value)
        try:
            position = _read(self._position.value, self._start)
            # A score or an ordering that was written for one game means nothing in another.
            is_same_game = isinstance(position, Board) == isinstance(self._start, Board)
            replay = run(
                position, self._search.value, depth, **(self._options if is_same_game else {})
            )
            self._load(replay, StepPictures(replay))
        except KeyboardInterrupt:
            self._refuse("Stopped.")
        except Exception as error:  # It may be in a student's function, and would go unseen.
            is_ours = isinstance(error, InvalidBoard | TooLarge)
            reason = str(error) if is_ours else f"{type(error).__name__}: {str(error)[:200]}."
            self._refuse(reason)

    def _refuse(self, reason: str) -> None:
        """The menus go back at once. Typing stays to be mended, until the next step is shown."""
        pause(self._player)
        for menu in (self._search, self._depth):
            menu.value = self._on_show[menu]
        self._is_refused = True
        self._story.value = (
            f'<b class="ttt-error">{escape(reason)}</b> The previous search is still shown: '
            f"{self._search.label}, {self._depth.label}."
        )

    def _load(self, replay: Replay, pictures: StepPictures) -> None:
        self._replay, self._pictures = replay, pictures
        self._on_show = {part: part.value for part in (self._position, self._search, self._depth)}
        self._on_show[self._search] = replay.search  # Typed dice may have changed it.
        self._search.value = replay.search
        self._is_refused = False
        self._warnings = [_doubt(replay.root.board)]
        if is_cut_short(replay.root):
            self._warnings.append(f"depth {replay.plies} cuts this search short")
        pause(self._player)
        self.step = 0
        self._slider.max = self._player.max = len(replay.steps) - 1
        self._show()

    def _show(self) -> None:
        if self._is_refused:
            self._position.value, self._is_refused = self._on_show[self._position], False
        replay = self._replay
        step = replay.steps[self.step]
        facts = [
            f"Step {self.step:,} of {len(replay.steps) - 1:,}",
            f"nodes visited: {step.visited:,}",
            window_text(step.node, step.heard, ", "),
            meaning_of_scores(replay.root, replay.evaluate),
            *self._warnings,
            "" if self._pictures.is_whole else "only the nearest nodes are drawn",
        ]
        story = escape(sentence(step, replay.evaluate))
        self._story.value = (
            f'{" · ".join(filter(None, facts))} <br><b style="font-size:15px">{story}</b>'
        )
        self._image.value = self._pictures.png(step)


def _as_text(position: Any) -> str:
    """A position as it can be typed back in. Other games have no such text."""
    if isinstance(position, TextbookTree):
        return str(position)
    return one_line_text(position.cells) if has_ordinary_rules(position) else ""


def _doubt(position: Any) -> str:
    """Nested lists of 1, -1 and 0 can be a board's cells as well as a tree."""
    with suppress(InvalidBoard, TooLarge):
        if isinstance(position, TextbookTree) and parse_board(str(position)):
            return "read as a tree: for a board, type X and O"
    return ""


def _read(text: str, start: Any) -> Position:
    if text == _as_text(start):
        return start  # type: ignore[no-any-return]
    if is_tree_text(text):
        return TextbookTree(
            text, next_player(start) if isinstance(start, TextbookTree) else CROSSES
        )
    # The box cannot say who started, or how long a line is. Go by the first position, if that
    # makes a possible board of its shape, and otherwise let the marks decide.
    for first in (CROSSES, NOUGHTS):
        with suppress(InvalidBoard):
            if isinstance(start, Board):
                board = parse_board(text, start.in_a_row, first)
                if board.shape == start.shape:
                    return board
    with suppress(InvalidBoard):
        return parse_board(text)
    with suppress(InvalidBoard):
        return parse_board(text, first=NOUGHTS)
    return parse_board(text)  # For its reason.
