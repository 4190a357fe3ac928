"""Answers to the exercises, made from the model answers or from a few lines of source."""

import linecache
from itertools import count
from textwrap import dedent

from ttt_course import check
from ttt_course.syllabus import answers_to, lessons

ANSWERS = list(map(answers_to, lessons()))
FIRST_CELL = """
import functools, random
from math import inf
import numpy as np
from ttt import CROSSES, EMPTY, NO_WINNER, NOUGHTS, Board, InvalidMove
from ttt import alphabeta, check_for_winner, minimax, parse_move
from ttt import open_lines, parse_board, solve
"""
_cells = count()


def model_source(name):
    texts = [path.read_text() for path in ANSWERS]
    (source,) = [text for text in texts if f"def {name}(" in text or f"class {name}:" in text]
    return source


def run(*sources, given=()):
    """The variables after these cells have run, with their lines kept as a notebook keeps them."""
    namespace = {**dict(given), "__name__": "notebook"}
    for source in map(dedent, (FIRST_CELL, *sources)):
        path = f"<cell {next(_cells)}>"
        linecache.cache[path] = (len(source), None, source.splitlines(True), path)
        exec(compile(source, path, "exec"), namespace)
    return namespace


def answer(name, *change):
    """The model answer after one more cell, or after old, new, ... replacements."""
    source = model_source(name)
    if len(change) == 1:
        return run(source, *change)[name]
    for old, new in zip(change[::2], change[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return run(source)[name]


def checked(name, *change):
    return check(answer(name, *change), exercise=name)


def cause(report):
    return repr(report).partition("Likely cause: ")[2]
