"""Which exercises there are."""

from collections.abc import Callable

from . import lesson1, lesson2, lesson3, lesson4, lesson5, lesson6
from .attempt import Attempt

BY_LESSON: dict[int, tuple[str, ...]] = {
    1: ("my_display", "my_winner", "my_move"),
    2: ("my_status", "my_click", "my_player", "my_forks"),
    3: ("my_count", "my_minimax", "my_best_move", "my_misere"),
    4: ("my_cut", "my_alphabeta", "my_ordering", "my_canonical"),
    5: ("my_square", "my_is_line", "my_open_lines", "my_evaluation"),
    6: ("my_nim_move", "MyHeaps", "my_sampler", "my_champion"),
}

# Each lesson's module has a function of the same name, which tries the student's.
_MODULES = {1: lesson1, 2: lesson2, 3: lesson3, 4: lesson4, 5: lesson5, 6: lesson6}
EXERCISES: dict[str, Callable[[Attempt], None]] = {
    name: getattr(_MODULES[lesson], name) for lesson, names in BY_LESSON.items() for name in names
}
