"""What a build packs, and ttt lessons from a built wheel, away from the checkout."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import zipfile

import nbformat
import pytest
from classwork import lesson, solved, write
from helpers import LESSONS, ROOT

from ttt.commands.handout import handout
from ttt.commands.main import main

ANSWERS = [f"answers/{path.name}" for path in (ROOT / "notebooks/answers").glob("*.py")]
FOR_STUDENTS = [*(path.name for path in LESSONS), "flawed_game.py"]


def build(clone, kind, into):
    command = [sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", into]
    return subprocess.run(command, cwd=clone, check=True, capture_output=True, text=True).stderr


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Variables under which `import ttt` finds the unpacked wheel."""
    place = tmp_path_factory.mktemp("wheel")
    assert "Warning" not in build(ROOT, "wheel", place)
    with zipfile.ZipFile(next(place.glob("*.whl"))) as wheel:
        wheel.extractall(place)
    environment = os.environ | {"PYTHONPATH": str(place)}
    where = [sys.executable, "-c", "import ttt; print(ttt.__file__)"]
    assert subprocess.check_output(where, cwd=place.parent, env=environment, text=True).startswith(
        str(place)
    )
    return environment


@pytest.fixture
def lessons(tmp_path, monkeypatch, capsys):
    def run(*arguments, inside=".", status=0):
        monkeypatch.chdir(tmp_path / inside)
        assert main(["lessons", "--no-open", *arguments]) == status
        return "".join(capsys.readouterr())

    return run


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.slow
def test_a_wheel_gives_the_lessons_without_outputs_or_answers(environment, tmp_path):
    command = [sys.executable, "-m", "ttt", "lessons", "--no-open"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert listing(tmp_path / "ttt-lessons") == set(FOR_STUDENTS)
    for path in LESSONS:
        original, copy = (nbformat.read(p, 4) for p in (path, tmp_path / "ttt-lessons" / path.name))
        nbformat.validate(copy)
        for cell in original.cells:
            if cell.cell_type == "code":
                cell.update(outputs=[], execution_count=None)
        assert copy == original


def test_never_overwrites_and_adds_what_is_new(lessons, tmp_path):
    folder = write(tmp_path / "my class", {LESSONS[0].name: "my work", "my_game.py": "mine"})
    lines = lessons("my class", "--answers").splitlines()
    assert (folder / LESSONS[0].name).read_text() == "my work"
    assert [LESSONS[0].name in line for line in lines if line.startswith("kept")] == [True]
    assert listing(folder) == {*FOR_STUDENTS, *ANSWERS, "my_game.py"}


@pytest.mark.parametrize(
    ("first", "inside", "again"),
    [
        ([], "ttt-lessons", []),
        ([], "ttt-lessons/answers", []),
        (["work"], "work", []),
        (["a/work"], "a/work", ["a/work"]),
    ],
)
def test_inside_its_own_folder_it_reopens_it(lessons, tmp_path, first, inside, again):
    folder = tmp_path / (first[0] if first else "ttt-lessons")
    lessons(*first, "--answers")
    before = listing(tmp_path)
    assert lessons(*again, inside=inside).endswith(f" {folder}\n") and listing(tmp_path) == before


def test_one_downloaded_lesson_is_not_its_folder(lessons, tmp_path):
    write(tmp_path, {LESSONS[0].name: ""})
    assert lessons().endswith(f" {tmp_path / 'ttt-lessons'}\n")


@pytest.mark.parametrize(
    ("folder", "words"),
    [("taken", "taken is a file"), ("taken/in", "taken is a file"), ("~no-such", "home folder")],
)
def test_a_folder_that_cannot_be_gets_a_sentence(lessons, tmp_path, folder, words):
    write(tmp_path, {"taken": "mine"})
    assert words in lessons(folder, status=1)
    assert listing(tmp_path) == {"taken"}


@pytest.mark.parametrize(
    "cells",
    [
        ["def my_count(board):\n    return SECRET\n\ncheck(my_count)"],
        ["def my_count(board):\n    return SECRET\n    raise NotImplementedError\ncheck(my_count)"],
        ["def my_count(board):\n    SECRET("],
        ["def judge(board): SECRET\nmy_count = judge\ncheck(my_count)"],
        [
            "def my_count(board):\n    raise NotImplementedError\ncheck(my_count)",
            "my_count = SECRET",
        ],
        ["class MyHeaps:\n    def __init__(self, heaps):\n        SECRET\ncheck(MyHeaps)"],
    ],
)
def test_an_answer_in_any_style_becomes_a_stub_again(tmp_path, cells):
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    book.cells[0].metadata.tags = ["exercise"]
    nbformat.write(book, tmp_path / LESSONS[0].name)
    warnings = []
    (content,) = handout(tmp_path, False, warnings.append).values()
    (source,) = (cell["source"] for cell in json.loads(content)["cells"])
    assert len(warnings) == 1 and "SECRET" not in source and "raise NotImplementedError" in source
    exec(source, {"check": callable})


@pytest.mark.slow
def test_a_teachers_own_work_is_never_packed(tmp_path):
    clone = tmp_path / "clone"
    for name in ("ttt", "notebooks"):
        shutil.copytree(ROOT / name, clone / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, clone)
    strays = ["my_game.py", "ttt/my_game.py", "notebooks/my_game.py", "notebooks/07_mine.ipynb"]
    write(clone, dict.fromkeys([*strays, "notebooks/answers/mine.py", "work/a.py"], "SECRET"))
    mine = solved(lesson(3)).replace("Model answers", "SECRET")
    assert "SECRET" in mine
    write(clone, {f"notebooks/{lesson(3).name}": mine})

    for kind in ("wheel", "sdist"):
        assert "my_minimax, my_best_move" in build(clone, kind, tmp_path)
    with tarfile.open(next(tmp_path.glob("*.tar.gz"))) as sdist:
        files = {m.name.partition("/")[2]: sdist.extractfile(m).read() for m in sdist if m.isfile()}
    assert not any(b"SECRET" in content for content in files.values())
    write(tmp_path / "sdist", {name: content.decode() for name, content in files.items()})
    build(tmp_path / "sdist", "wheel", tmp_path / "second")
    for path in [next(tmp_path.glob("*.whl")), next(tmp_path.glob("second/*.whl"))]:
        with zipfile.ZipFile(path) as wheel:
            packed = {n.partition("ttt/notebooks/")[2] for n in wheel.namelist()} - {""}
            assert packed == {*FOR_STUDENTS, *ANSWERS}
            assert not any(b"SECRET" in wheel.read(name) for name in wheel.namelist())

    command = [sys.executable, "-m", "ttt", "lessons", "--no-open"]
    environment = os.environ | {"PYTHONPATH": str(clone)}
    done = subprocess.run(command, cwd=clone / "notebooks", env=environment, capture_output=True)
    assert b"Warning" in done.stderr
    assert b"SECRET" not in (clone / "ttt-lessons" / lesson(3).name).read_bytes()


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="stops JupyterLab through its process group")
def test_opens_jupyterlab_in_the_folder(environment, tmp_path):
    settings = tmp_path / "settings"
    settings.mkdir()
    (settings / "jupyter_server_config.json").write_text('{"ServerApp": {"ip": "127.0.0.1"}}')
    with subprocess.Popen(
        [sys.executable, "-m", "ttt", "lessons", "here", "--allow-root"],
        cwd=tmp_path,
        env=environment | {"BROWSER": "true", "JUPYTER_CONFIG_DIR": str(settings)},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            serving = next(line for line in process.stderr if "Serving notebooks" in line)
        finally:
            os.killpg(process.pid, signal.SIGKILL)
    assert serving.strip().endswith(str(tmp_path / "here"))
