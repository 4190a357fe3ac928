"""What a build packs, and the commands of a built wheel, away from the checkout."""

import csv
import os
import shutil
import signal
import subprocess
import sys
import zipfile

import nbformat
import pytest

from tests.support.classwork import ANSWER_FILES, FOR_STUDENTS, lesson, listing, solved, write
from tests.support.helpers import LESSONS, ROOT, copy_of_the_project
from ttt_course.lessons import EXERCISES

pytestmark = pytest.mark.end_to_end


def build(clone, kind, into):
    command = [sys.executable, "-m", "hatchling", "build", "-t", kind, "-d", into]
    return subprocess.run(command, cwd=clone, check=True, capture_output=True, text=True).stderr


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """Variables under which `import ttt` finds the unpacked wheel."""
    place = tmp_path_factory.mktemp("wheel")
    assert "taken out" not in build(ROOT, "wheel", place)
    with zipfile.ZipFile(next(place.glob("*.whl"))) as wheel:
        wheel.extractall(place)
    environment = os.environ | {"PYTHONPATH": str(place)}
    where = [sys.executable, "-c", "import ttt; print(ttt.__file__)"]
    assert subprocess.check_output(where, cwd=place.parent, env=environment, text=True).startswith(
        str(place)
    )
    return environment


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


def test_a_wheel_marks_every_lesson_solved(environment, tmp_path):
    files = {f"ann/{path.stem} (1).ipynb": solved(path) for path in LESSONS}
    files["ann/my_game.py"] = (ROOT / "notebooks/answers/my_game.py").read_text("utf-8")
    write(tmp_path / "class", files)
    command = [sys.executable, "-m", "ttt", "mark", "class"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    with open(tmp_path / "class-marks/marks.csv", encoding="utf-8-sig", newline="") as sheet:
        (ann,) = csv.DictReader(sheet)
    assert {name: ann[name] for name in EXERCISES} == dict.fromkeys(EXERCISES, "passed")
    assert (ann["my_game.py"], ann["total"]) == ("unbroken", str(len(EXERCISES)))
    assert "only calls" not in ann["notes"] and "Lesson" not in ann["notes"]


def test_a_teachers_own_work_is_never_packed(tmp_path):
    clone = copy_of_the_project(tmp_path / "clone")
    strays = ["my_game.py", "ttt/my_game.py", "notebooks/my_game.py", "notebooks/99_mine.ipynb"]
    write(clone, dict.fromkeys([*strays, "notebooks/answers/mine.py", "work/a.py"], "SECRET"))
    mine = solved(lesson(3)).replace(
        "def my_minimax(board):", "def my_minimax(board):\\n    SECRET"
    )
    assert "SECRET" in mine
    write(clone, {f"notebooks/{lesson(3).name}": mine})

    for kind in ("wheel", "sdist"):
        assert f"{lesson(3).name}: Answers, models or comments are taken out" in build(
            clone, kind, tmp_path
        )
    shutil.unpack_archive(next(tmp_path.glob("*.tar.gz")), tmp_path / "sdist")
    (sdist,) = (tmp_path / "sdist").iterdir()
    assert not any(b"SECRET" in (sdist / name).read_bytes() for name in listing(sdist))
    build(sdist, "wheel", tmp_path / "second")
    for path in [next(tmp_path.glob("*.whl")), next(tmp_path.glob("second/*.whl"))]:
        with zipfile.ZipFile(path) as wheel:
            packed = {n.partition("ttt_course/notebooks/")[2] for n in wheel.namelist()} - {""}
            assert packed == {*FOR_STUDENTS, *ANSWER_FILES}
            assert not any(b"SECRET" in wheel.read(name) for name in wheel.namelist())

    command = [sys.executable, "-m", "ttt", "lessons", "--no-open"]
    environment = os.environ | {"PYTHONPATH": str(clone)}
    done = subprocess.run(command, cwd=clone / "notebooks", env=environment, capture_output=True)
    assert b"taken out" in done.stderr
    assert b"SECRET" not in (clone / "ttt-lessons" / lesson(3).name).read_bytes()


def test_a_wheel_without_the_answers_runs_every_lesson(tmp_path):
    clone = copy_of_the_project(tmp_path / "clone")
    shutil.rmtree(clone / "notebooks" / "answers")
    build(clone, "wheel", tmp_path)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    assert listing(tmp_path / "site" / "ttt_course" / "notebooks") == set(FOR_STUDENTS)
    command = [sys.executable, "-m", "ttt", "lessons", "--no-open"]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert listing(tmp_path / "ttt-lessons") == set(FOR_STUDENTS)
    command = [sys.executable, "-m", "pytest", "--nbval-lax", "--nbval-current-env", "."]
    subprocess.run(command, cwd=tmp_path / "ttt-lessons", env=environment, check=True)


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
