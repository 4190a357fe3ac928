"""nbval runs each lesson unsolved. These tests run it in the other ways that students do."""

import ast
import re

import nbformat
import pytest

from tests.support.answering import ANSWERS
from tests.support.helpers import LESSONS, ROOT, run_cells
from tests.support.in_lesson import steps_with, typed, variables_for, variables_with_answers
from ttt_course.lessons import EXERCISES
from ttt_course.lessons.shared.positions import every_position, true_value
from ttt_course.syllabus import exercises_by_lesson

each_lesson = pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)


def cells_of(path):
    return nbformat.read(path, as_version=4).cells


def code_cells(path):
    return [cell for cell in cells_of(path) if cell.cell_type == "code"]


def is_exercise(cell):
    return "exercise" in cell.metadata.get("tags", ())


def model_answer(name):
    """The function or class as a student would paste it: with its helpers, and no imports."""
    for path in ANSWERS:
        nodes = {n.name: n for n in ast.parse(path.read_text("utf-8")).body if hasattr(n, "name")}
        if name in nodes:
            wanted = [name]
            for node in map(nodes.get, wanted):
                used = {getattr(part, "id", None) for part in ast.walk(node)}
                wanted += sorted(used & set(nodes) - set(wanted))
            return "\n".join(ast.unparse(nodes[each]) for each in wanted)
    raise LookupError(name)


def test_the_readmes_lessons_are_found_and_their_numbers_have_no_gap():
    linked = re.findall(r"\(notebooks/(\w+\.ipynb)\)", (ROOT / "README.md").read_text("utf-8"))
    assert len(set(linked)) >= 6 and set(linked) <= {path.name for path in LESSONS}
    assert [int(path.name[:2]) for path in LESSONS] == list(range(1, len(LESSONS) + 1))


def test_every_exercise_has_a_check_and_every_check_an_exercise():
    names = [name for names in exercises_by_lesson().values() for name in names]
    assert sorted(names) == sorted(EXERCISES)


@each_lesson
def test_saved_executed_unsolved_and_small(path):
    cells = code_cells(path)
    counts = [cell.execution_count for cell in cells]
    assert counts == list(range(1, len(counts) + 1))  # nbval passes a cell that was never run.
    reports = [cell.outputs[-1].data["text/plain"] for cell in cells if is_exercise(cell)]
    assert len(reports) >= 3 and all("not attempted" in report for report in reports)
    assert path.stat().st_size < 300_000 and len(cells_of(path)) <= 75


@each_lesson
def test_every_widget_reads_as_a_sentence_and_cannot_be_deleted(path):
    for cell in code_cells(path):
        assert not re.search(r"\b(\w*Box|Button|Grid)\(", str(cell.outputs)), cell.source
        if "here when you run" in str(cell.outputs):
            assert cell.metadata.get("deletable") is False, cell.source


@each_lesson
def test_every_exercise_has_two_folded_hints(path):
    briefs = [cell.source for cell in cells_of(path) if "### Exercise" in cell.source]
    assert len(briefs) >= sum(map(is_exercise, cells_of(path)))
    numbers = [re.search(r"### Exercise (\d+\.\d+)", brief)[1] for brief in briefs]
    assert numbers == [f"{int(path.name[:2])}.{n}" for n in range(1, len(briefs) + 1)]
    for brief in briefs:
        assert re.findall(r"<details><summary>Hint (\d)", brief) == ["1", "2"]


@each_lesson
def test_each_sitting_is_numbered_has_something_to_run_and_says_how_to_resume(path):
    opening, *sittings = "\n".join(cell.source for cell in cells_of(path)).split("\n## Sitting ")
    assert len(sittings) >= 2 and "sittings" in opening
    for number, sitting in enumerate(sittings, 1):
        assert sitting.startswith(f"{number}: ")
        assert number == 1 or "Run All Above Selected Cell" in sitting.splitlines()[2]
        assert re.search(r"```python|Widget\(|Practice\(|my_game\.py", sitting)


@each_lesson
def test_nothing_that_a_student_is_told_to_type_would_be_marked_as_an_answer(path):
    for cell in cells_of(path):
        for code in re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL):
            assert not set(re.findall(r"(?:def|class) (\w+)", code)) & set(EXERCISES), code


PLAYERS = """my_player my_best_move my_alphabeta my_cached my_look_ahead my_evaluation my_nim_move
    my_sampler my_round my_champion my_expectiminimax MyHeaps MyPig my_deepening
    my_score""".split()  # noqa: SIM905


@pytest.mark.slow
@pytest.mark.parametrize("name", PLAYERS)
def test_the_line_after_a_player_starts_a_game_in_which_it_replies(name):
    path, code = next(step for step in steps_with(name) if "noughts=" in step[1])
    game, _ = typed(code, variables_with_answers(path, code))
    for _ in range(2):
        position = getattr(game, "board", None) or game.position
        game.play("hold" if name == "MyPig" else position.moves[-1])
        assert "NOUGHTS played" in game._status.value or "CROSSES wins" in game._status.value
        assert "stopped" not in game._status.value and "illegal" not in game._status.value


@pytest.mark.parametrize("path", LESSONS[:3], ids=lambda path: path.stem)
def test_the_first_lessons_use_plain_python(path):
    untaught = (
        *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.Lambda, ast.IfExp),
        *(ast.Global, ast.Starred, ast.JoinedStr, ast.ClassDef, ast.With, ast.Assert, ast.Set),
    )
    for cell in code_cells(path):
        if not cell.metadata.get("jupyter", {}).get("source_hidden"):
            assert not [n for n in ast.walk(ast.parse(cell.source)) if isinstance(n, untaught)]


@each_lesson
def test_no_cell_needs_an_exercise_cell(path):
    """An exercise cell only defines one name and checks it, and no other cell has that name."""
    cells = code_cells(path)
    others = {w for cell in cells if not is_exercise(cell) for w in re.findall(r"\w+", cell.source)}
    for cell in filter(is_exercise, cells):
        answer, last = ast.parse(cell.source).body
        assert ast.unparse(last) == f"check({answer.name})" and answer.name not in others


@pytest.mark.end_to_end
@each_lesson
def test_run_all_with_the_answers_pasted_in_and_every_instruction_followed(path):
    sources, waiting = [], []
    for cell in cells_of(path):
        if cell.cell_type == "markdown":
            to_type = re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL)
            (waiting if "### Exercise" in cell.source else sources).extend(to_type)
        elif is_exercise(cell):
            name = re.search(r"\ncheck\((\w+)\)", cell.source)[1]
            sources += [f"{model_answer(name)}\ncheck({name})", *waiting]
            waiting = []
        else:
            sources.append(cell.source)
    shown = run_cells(sources)
    reports = [text for source, text in zip(sources, shown, strict=True) if "\ncheck(" in source]
    passed = re.findall(r"(\w+) passed all ", "\n".join(reports))
    assert passed == exercises_by_lesson()[int(path.name[:2])], reports
    # On a busy computer, any player may be late.
    assert "forfeits" not in re.sub(r"forfeits game .* took longer", "", "".join(shown))


@pytest.mark.slow
def test_the_assignment_can_be_played_as_its_brief_says_and_leaves_the_game_loop_working():
    typing = "import builtins; keys = iter('14253'); builtins.input = lambda *_: next(keys)"
    first, *rest = (cell.source for cell in code_cells(LESSONS[0]))
    (loop,) = [source for source in rest if "def play(" in source]
    _, game, again = run_cells([first, f"{typing}\n%run answers/my_game.py", loop])
    assert "CROSSES wins" in game and "CROSSES wins" in again


@pytest.mark.slow
def test_the_mends_that_the_bug_hunts_ask_for_work():
    code = """
def mended(board, alpha, beta, table):
    if board.is_over or board in table:
        return table.get(board, board.winner)
    value = one_node(mended, board, alpha, beta, table)
    if alpha < value < beta:
        table[board] = value
    return value
def kept(board):
    values = {kept(board.play(move)) for move in board.moves} or {board.winner}
    return max(values) if board.turn == CROSSES else min(values)
wrong = [b for b in every_position() if mended(b, -inf, inf, {}) != true_value(b)]
wrong, trace(kept, early).nodes - minimax(early).nodes
"""
    known = {"every_position": every_position, "true_value": true_value}
    assert typed(code, variables_for(LESSONS[3], code) | known)[0] == ([], 0)
