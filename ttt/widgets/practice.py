"""TreePractice: the student is the search, and is marked at each step."""

import random
import re
from html import escape
from typing import Any

import ipywidgets as widgets

from ..errors import BadValue, excerpt
from ..game import Position
from ..search import alphabeta, expectiminimax
from ..stopping import stoppable
from ..textbook import TextbookTree
from ..tracing.words import written
from .answers import carry_up, fault_in, read_entry
from .controls import Panel, TextBox, button, menu, named, set_order, status_line
from .narration import sentence
from .questions import most_questions, questions_of
from .step_pictures import StepPictures
from .steps import SEARCHES, Replay, as_position, replay_of

# (depth, branching). Each of these can be drawn whole.
_SIZES = [(2, 2), (2, 3), (3, 2), (3, 3), (4, 2)]
_SIZES_WITH_DICE = [(2, 2), (2, 3)]
_LONG_DRILL = 200  # Questions.


class TreePractice(Panel):
    """Do a search by hand, on a position or on a new random tree.

    The usual search is alpha-beta or, in a game with dice, expectiminimax.
    """

    @stoppable("Try a position nearer the end, or TreePractice() for a small tree.")
    def __init__(
        self, position: Position | str | list[Any] | None = None, search: object = None
    ) -> None:
        if search not in (None, *SEARCHES.values()):
            raise BadValue(
                f"The search is minimax or alphabeta, not {excerpt(search)}. With dice, it is "
                "expectiminimax. Try search=minimax (after from ttt import minimax)."
            )
        replay = None if position is None else replay_of(as_position(position), search)
        self._search = replay.search if replay else search or alphabeta
        self._has_dice = self._search is expectiminimax
        self._story = status_line("84px", "940px").add_class("ttt-story")
        self._image = widgets.Image(format="png", layout={"max_width": "100%"})
        self._entry = TextBox(
            self._mark, clears=True, placeholder="answer, then Enter", layout={"width": "150px"}
        )
        # Sent whole on leaving the box, a seed reaches the kernel before the next click does.
        self._seed = TextBox(
            self._new_tree,
            placeholder="any",
            description="Seed",
            continuous_update=False,
            layout={"width": "130px"},
        ).add_class("ttt-seed")
        self._seed_on_show = ""
        sizes, size = (_SIZES_WITH_DICE, (2, 2)) if self._has_dice else (_SIZES, (3, 2))
        options = [(f"depth {depth}, branching {ways}", (depth, ways)) for depth, ways in sizes]
        self._size = menu("Size of a new tree", options, size, self._on_size, "180px")
        if replay:
            self._begin(replay)
        else:
            self._new_tree()

        new_tree = button("New tree", self._on_new_tree, width="90px", margin="2px 2px 2px 40px")
        # Only the browser can tell that a seed has just been typed, and it then presses Enter.
        set_order(new_tree, "ttt-enters-", self._seed.model_id)
        show_me = button("Show me", self._show_me, width="90px")
        named(self._entry, "Your answer").add_class("ttt-answer")
        named(self._image, "The tree, with the node in question framed")
        controls = [self._entry, show_me, new_tree, self._size, self._seed]
        parts = [self._story, widgets.HBox(controls, layout={"flex_flow": "row wrap"}), self._image]
        super().__init__(parts, "A search to do by hand", layout={"align_items": "flex-start"})
        self.add_class("ttt-practice")

    def _new_tree(self, text: str = "") -> None:
        """The tree of this seed, or any tree if there is none."""
        if not re.fullmatch(r"\s*\d{0,18}\s*", text):
            advice = "For any tree, empty the box and press New tree."
            return self._show(f"A seed is a whole number, not {excerpt(text)}. {advice}")
        # A generator of its own, since a lesson may have seeded the shared one.
        seed = int(text.strip() or random.Random().randrange(1, 10_000))
        self._seed.value = self._seed_on_show = str(seed)
        depth, branching = self._size.value
        dice = ", chance=True" * self._has_dice
        news = f"This is TextbookTree.random({depth}, {branching}, seed={seed}{dice})."
        tree = TextbookTree.random(depth, branching, seed, chance=self._has_dice)
        self._begin(Replay(tree, self._search), news)

    def _on_size(self) -> None:
        self._new_tree(self._seed.value)

    def _on_new_tree(self) -> None:
        """The tree of the seed in the box, unless that is the one on show."""
        self._new_tree("" if self._seed.value == self._seed_on_show else self._seed.value)

    def _begin(self, replay: Replay, news: str = "") -> None:
        self._replay = replay
        self._pictures = StepPictures(self._replay, no_spoilers=True)
        self._questions = questions_of(self._replay)
        self._question = next(self._questions, None)
        self._done = self._right = 0
        self._is_first_try = True
        total = sum(1 for _ in questions_of(self._replay))
        # On a small tree, the true total would tell how much is going to be cut.
        most = most_questions(replay.root.board) if self._search is alphabeta else None
        self._total = f"at most {most}" if most else f"{total:,}"
        news = news or "Work from left to right, going down before you go across."
        if total > _LONG_DRILL:
            news += f" This search takes {self._total} questions. For a short one, press New tree."
        self._show(news)

    def _mark(self, text: str) -> None:
        if (question := self._question) is None:
            return self._show("This tree is finished.")
        entry = read_entry(question, text)
        if entry is None:  # A slip of the fingers is no mistake about the search.
            wanted = "y or n" if question.kind == "cut" else "a number (inf is ∞)"
            self._show(f"Type {wanted}, not {excerpt(text)}.")
        elif fault := fault_in(entry, question):
            self._is_first_try = False
            wrong = "so" if question.kind == "cut" else text.strip()
            self._show(f"✗ Not {wrong}. {fault} Try again.")
        elif entry.value == question.answer:
            self._move_on(f"✓ {question.reason}")
        else:
            node = question.step.node
            given, soft = (written(value, node.board) for value in (entry.value, question.answer))
            end = "α" if entry.value > question.answer else "β"
            carry_up(question.step.path, entry.value)
            self._move_on(
                f"✓ for a book that returns {end} when the value is outside the window. "
                f"The lessons would return {soft}, but we go on with your {given}."
            )

    def _show_me(self) -> None:
        if question := self._question:
            self._is_first_try = False
            answer = written(question.answer, question.step.node.board)
            if question.kind == "cut":
                answer = "yes" if question.answer else "no"
            self._move_on(f"The answer was {answer}. {question.reason}")

    def _move_on(self, news: str) -> None:
        self._right += self._is_first_try
        self._done += 1
        self._is_first_try = True
        self._question = next(self._questions, None)
        self._show(news)

    def _show(self, news: str) -> None:
        replay, question = self._replay, self._question
        score = f"{self._right} of {self._done} right first time"
        if question is None:
            step, unanswered = replay.steps[-1], False
            headline, progress = sentence(step, replay), f"Finished · {score}"
        else:
            step, unanswered = question.step, question.kind != "cut"
            headline = question.text
            progress = f"Question {self._done + 1} of {self._total} · {score}"
        self._story.value = (
            f'{progress} <br>{escape(news)} <br><b style="font-size:15px">{escape(headline)}</b>'
        )
        self._image.value = self._pictures.png(step, unanswered)
