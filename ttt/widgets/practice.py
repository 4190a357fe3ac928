"""TreePractice: the student is the search, and is marked at each step."""

import random
import re
from html import escape
from typing import Any

import ipywidgets as widgets

from ..errors import excerpt
from ..game import Position
from ..pictures.sketch import written
from ..search import alphabeta
from ..textbook import TextbookTree
from .controls import Panel, Status, named, text_box
from .narration import sentence
from .questions import Question, questions_of
from .step_pictures import StepPictures
from .steps import Replay, as_position

# (depth, branching). Each of these can be drawn whole.
_SIZES = [(2, 2), (2, 3), (3, 2), (3, 3), (4, 2)]
_USUAL_SIZE = (3, 2)
_YES_OR_NO = {"y": True, "yes": True, "cut": True, "n": False, "no": False}


class TreePractice(Panel):
    """Do minimax or alpha-beta by hand, on a position or on a new random tree."""

    def __init__(
        self, position: Position | str | list[Any] | None = None, search: object = alphabeta
    ) -> None:
        self._search = search
        self._story = Status(layout={"min_height": "84px", "max_width": "940px"})
        self._story.add_class("ttt-story")
        self._image = widgets.Image(format="png", layout={"max_width": "100%"})
        self._entry = text_box(
            "answer, then Enter", self._mark, clears=True, layout={"width": "150px"}
        )
        self._seed = text_box(
            "any", self._on_seed, description="Seed", layout={"width": "130px"}
        ).add_class("ttt-seed")
        sizes = [(f"depth {depth}, branching {ways}", (depth, ways)) for depth, ways in _SIZES]
        self._size = widgets.Dropdown(options=sizes, value=_USUAL_SIZE, layout={"width": "180px"})
        if position is None:
            self._new_tree()
        else:
            self._load(as_position(position))

        show_me = widgets.Button(description="Show me", layout={"width": "90px"})
        show_me.on_click(lambda _: self._show_me())
        new_tree = widgets.Button(
            description="New tree", layout={"width": "90px", "margin": "2px 2px 2px 40px"}
        )
        new_tree.on_click(lambda _: self._new_tree())
        controls = [
            named(self._entry, "Your answer").add_class("ttt-answer"),
            show_me,
            new_tree,
            named(self._size, "Size of a new tree"),
            self._seed,
        ]
        parts = [
            self._story,
            widgets.HBox(controls, layout={"flex_flow": "row wrap"}),
            named(self._image, "The tree, with the node in question framed"),
        ]
        super().__init__(parts, layout={"align_items": "flex-start"})
        self.add_class("ttt-practice")

    def __repr__(self) -> str:
        return "A search to do by hand appears here when you run this cell in JupyterLab."

    def _new_tree(self, seed: int | None = None) -> None:
        # A generator of its own, since a lesson may have seeded the shared one.
        seed = random.Random().randrange(1, 10_000) if seed is None else seed
        self._seed.value = str(seed)
        depth, branching = self._size.value
        self._load(TextbookTree.random(depth, branching, seed))
        self._show(f"This is TextbookTree.random({depth}, {branching}, seed={seed}).")

    def _on_seed(self, text: str) -> None:
        if re.fullmatch(r"\s*\d{1,18}\s*", text):
            self._new_tree(int(text))
        else:
            self._show(f"A seed is a whole number, not {excerpt(text)}.")

    def _load(self, position: Position) -> None:
        self._replay = Replay(position, self._search)
        self._pictures = StepPictures(self._replay, no_spoilers=True)
        self._questions = list(questions_of(self._replay))
        self._done = self._right = 0
        self._is_first_try = True
        self._show("Work from left to right, going down before you go across.")

    def _mark(self, text: str) -> None:
        if self._done == len(self._questions):
            return self._show("This tree is finished.")
        question = self._questions[self._done]
        entry = _read_entry(question, text)
        if entry is None:  # A slip of the fingers is no mistake about the search.
            wanted = "y or n" if question.kind == "cut" else "a number (inf is ∞)"
            self._show(f"Type {wanted}, not {excerpt(text)}.")
        elif entry == question.answer:
            self._move_on(f"✓ {question.reason}")
        elif entry == question.also_right:
            self._move_on(
                "✓ for a book that returns α or β when the value is outside the window. "
                f"Here, {question.reason}"
            )
        else:
            self._is_first_try = False
            wrong = "so" if question.kind == "cut" else text.strip()
            self._show(f"✗ Not {wrong}. {question.nudge} Try again.")

    def _show_me(self) -> None:
        if self._done < len(self._questions):
            question, self._is_first_try = self._questions[self._done], False
            self._move_on(f"The answer was {_answer_to(question)}. {question.reason}")

    def _move_on(self, news: str) -> None:
        self._right += self._is_first_try
        self._done += 1
        self._is_first_try = True
        self._show(news)

    def _show(self, news: str) -> None:
        replay, total = self._replay, len(self._questions)
        score = f"{self._right} of {self._done} right first time"
        if self._done == total:
            step, unanswered = replay.steps[-1], False
            headline, progress = sentence(step, replay.evaluate), f"Finished · {score}"
        else:
            question = self._questions[self._done]
            step, unanswered = question.step, question.kind != "cut"
            headline, progress = question.text, f"Question {self._done + 1} · {score}"
        self._story.value = (
            f'{progress} <br>{escape(news)} <br><b style="font-size:15px">{escape(headline)}</b>'
        )
        self._image.value = self._pictures.png(step, unanswered)


def _read_entry(question: Question, text: str) -> float | bool | None:
    text = "".join(text.lower().split()).replace("\N{MINUS SIGN}", "-").replace("∞", "inf")
    if question.kind == "cut":
        return _YES_OR_NO.get(text)
    number = re.fullmatch(r"(?:[≤≥]|[<>]=)?([+-]?(?:\d{0,20}\.?\d{1,20}|inf(?:inity)?))", text)
    if number is None:
        return None
    return int(number[1]) if number[1].lstrip("+-").isdecimal() else float(number[1])


def _answer_to(question: Question) -> str:
    if question.kind == "cut":
        return "yes" if question.answer else "no"
    return written(question.answer, question.step.node.board)
