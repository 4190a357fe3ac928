"""TreeExplorer: step through a search, one sentence at a time."""

from contextlib import suppress
from html import escape
from math import inf
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from ..board import Board
from ..errors import Explained, InvalidBoard, TooLarge
from ..evaluation import Evaluation
from ..game import Position
from ..searching.order import Ordering
from ..searching.positions import has_ordinary_rules
from ..squares.marks import CROSSES, NOUGHTS
from ..squares.notation import read_cells
from ..squares.text import one_line_text
from ..stopping import stoppable
from ..textbook import TextbookTree, next_player
from ..textbook.notation import is_tree_text
from ..tracing.words import window_text
from ..validation import parse_board
from .controls import Panel, TextBox, button, menu, named, pause, status_line
from .narration import is_cut_short, meaning_of_scores, sentence
from .own_search import name_of
from .slides import save_steps
from .step_pictures import StepPictures
from .steps import SEARCHES, Replay, as_position, replay_of

_EXAMPLES = "XO. .X. ..O, or [[3, 12], [2, 4]], or [2, Chance([(0.9, [1, 4]), (0.1, 30)])]"


class TreeExplorer(Panel):
    """Replay a search of any position. With a depth, a Board's leaves are scored by open_lines.

    The usual search is alpha-beta or, in a game with dice, expectiminimax. It may be your own.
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
        replay = replay_of(start, search, depth, **self._options)

        self._position = TextBox(
            lambda _: self._reload(None),
            placeholder=_EXAMPLES,
            value=_as_text(start),
            description="Position",
            layout={"width": "600px", "display": "flex" if _as_text(start) else "none"},
        ).add_class("ttt-position")
        searches = [*SEARCHES.items()]
        if replay.search not in SEARCHES.values():
            name = name_of(search)
            searches.append((f"your {name}" if name in SEARCHES else name, replay.search))
        self._search = menu("Search", searches, replay.search, self._on_menu, "130px")
        depths = {"to the end": inf} | {
            f"depth {n}": n for n in (1, 2, 3, 4, depth) if n is not None
        }
        self._depth = menu("Depth", depths, replay.plies, self._on_menu, "130px")
        self._slider = widgets.IntSlider(readout=False, continuous_update=False)
        self._player = widgets.Play(interval=2000, show_repeat=False)
        back = button("Back", lambda: setattr(self, "step", self.step - 1), width="70px")
        forward = button("Next", lambda: setattr(self, "step", self.step + 1), width="70px")
        forward.button_style = "primary"
        self._to_fault = button("First mistake", self._go_to_fault, width="120px")
        self._to_fault.button_style = "danger"
        self._story = status_line("66px", "940px").add_class("ttt-story")
        self._image = widgets.Image(format="png", layout={"max_width": "100%"})
        self._load(replay)

        widgets.link((self._slider, "value"), (self._player, "value"))
        self._slider.observe(lambda _: self._show(), "value")
        parts = [
            widgets.HBox([self._position, self._search, self._depth]),
            widgets.HBox(
                [back, forward, self._player, named(self._slider, "Step"), self._to_fault]
            ),
            self._story,
            named(self._image, "The tree of the search so far"),
        ]
        super().__init__(parts, "A search to step through", layout={"align_items": "flex-start"})
        self.add_class("ttt-explorer")

    @property
    def step(self) -> int:
        """The step on show, from 0. Setting it past either end stops at that end."""
        return int(self._slider.value)

    @step.setter
    def step(self, number: int) -> None:
        self._slider.value = number

    @stoppable("Nothing was saved.")
    def save(self, path: str | Path) -> None:
        """Write every step, with its sentence: as the pages of a .pdf, or the frames of a .gif."""
        save_steps(self._replay, Path(path).expanduser())

    def _go_to_fault(self) -> None:
        pause(self._player)
        if step := self._replay.at_fault:
            self.step = self._replay.steps.index(step)

    def _on_menu(self) -> None:
        # If they agree, a refused choice is being put back.
        if (self._search.value, self._depth.value) != (self._replay.search, self._replay.plies):
            self._reload(self._search.value)

    def _reload(self, search: object) -> None:
        depth = None if self._depth.value == inf else self._depth.value
        try:
            position = _read(self._position.value, self._start)
            # A score or an ordering that was written for one game means nothing in another.
            is_same_game = isinstance(position, Board) == isinstance(self._start, Board)
            options = self._options if is_same_game else {}
            self._load(replay_of(position, search, depth, usual=self._search.value, **options))
        except KeyboardInterrupt:
            self._refuse("Stopped.")
        except Exception as error:  # It may be in a student's function, and would go unseen.
            is_ours = isinstance(error, Explained)
            reason = str(error) if is_ours else f"{type(error).__name__}: {str(error)[:200]}."
            self._refuse(reason)

    def _refuse(self, reason: str) -> None:
        """The menus go back at once. Typing stays to be mended, until the next step is shown."""
        pause(self._player)
        self._search.value, self._depth.value = self._replay.search, self._replay.plies
        self._is_refused = True
        self._story.value = (
            f'<b class="ttt-error">{escape(reason)}</b> The previous search is still shown: '
            f"{self._search.label}, {self._depth.label}."
        )

    def _load(self, replay: Replay) -> None:
        self._replay, self._pictures = replay, StepPictures(replay)
        self._search.value = replay.search  # Typed dice may have changed it.
        self._is_refused = False
        self._warnings = [_doubt(replay.root.board)]
        self._to_fault.layout.display = None if replay.at_fault else "none"
        if replay.root.is_ours and is_cut_short(replay.root):
            self._warnings.append(f"depth {replay.plies} cuts this search short")
        pause(self._player)
        self.step = 0
        self._slider.max = self._player.max = len(replay.steps) - 1
        self._show()

    def _show(self) -> None:
        if self._is_refused:
            self._position.value, self._is_refused = _as_text(self._replay.root.board), False
        replay = self._replay
        step = replay.steps[self.step]
        facts = [
            f"Step {self.step:,} of {len(replay.steps) - 1:,}",
            f"nodes visited: {step.visited:,}",
            window_text(step.node, step.heard, ", "),
            meaning_of_scores(replay.root, replay.evaluate) if replay.root.is_ours else "",
            *self._warnings,
            "" if self._pictures.is_whole else "only the nearest nodes are drawn",
        ]
        story = escape(sentence(step, replay))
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
    # The box cannot say how long a line is, or who started. Go by the first board, and the marks.
    cells = read_cells(text)
    in_a_row = start.in_a_row if isinstance(start, Board) and start.shape == cells.shape else None
    return parse_board(cells, in_a_row, NOUGHTS if cells.sum() < 0 else CROSSES)
