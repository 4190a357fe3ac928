"""Whose work is whose, in a class's download."""

import json
import os
import random
import re
import shutil
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import pytest

from tests.support.classwork import RIGHT, notebook, write, zipped
from tests.support.helpers import ROOT
from ttt_course.downloads import unpacking
from ttt_course.downloads.layout import find_students
from ttt_course.errors import Refusal
from ttt_course.mark.course import kits_course
from ttt_course.mark.records import Records
from ttt_course.mark.student import mark_student

KIT = kits_course()
WORK, OTHER = notebook(RIGHT), notebook("def my_winner(cells): return 0")
EXPORTS = json.loads((ROOT / "tests/cases/exports.json").read_bytes())
MUST_ASK = {
    "Google Classroom, students' own uploads": "nobody's name",
    "Microsoft Teams, Student Work": "name the inner folder, .*Submitted files",
    "Folders of groups": "name the inner folder, .*Group A",
}
BY_THEIR_FOLDERS = {
    "GitHub Classroom": ["lab-4-bo-tan", "lab-4-zoeli"],
    "Gradescope": ["submission_70001", "submission_70002"],
}


def survey(path, known=()):
    """The layout, and the students by their names in the sheet."""
    scratch, out = Path(mkdtemp(dir=path.parent)), path / "out"
    layout = find_students(path, KIT.assignment, scratch, out, known)
    names = Records().names_for(layout.students)
    return layout, {name: student for student, name in names.items()}


def students(tmp_path, files, known=()):
    files = files if isinstance(files, dict) else dict.fromkeys(files, WORK)
    return survey(write(tmp_path / "class", files), known)[1]


def notes(student):
    with patch("ttt_course.mark.kernel.run", return_value=[{"step": "", "stopped": "is not run"}]):
        marks, said = mark_student(KIT, 1, set(), student)
    return " ".join([*said, *(f"Marked {mark.file}." for mark in marks.values())])


def texts(student):
    return {name.as_posix(): path.read_text("utf-8") for name, path in student.files.items()}


@pytest.mark.parametrize("wrapper", ["", "Lab 4/", "cs101/Autumn term/"])
@pytest.mark.parametrize("is_zip", [False, True])
@pytest.mark.parametrize("export", EXPORTS, ids=lambda export: export["platform"])
def test_platforms_downloads(tmp_path, export, is_zip, wrapper):
    files, name = {wrapper + path: WORK for path in export["paths"]}, export["platform"]
    write(tmp_path, {"class.zip": zipped(files)}) if is_zip else write(tmp_path / "class", files)
    path = tmp_path / f"class{'.zip' * is_zip}"
    if "cs101" in wrapper and name == "Google Classroom, a copy for each student":
        with pytest.raises(Refusal, match="inner folder, .*Autumn term"):  # It may be a student.
            survey(path)
    elif name in MUST_ASK:
        with pytest.raises(
            Refusal, match=f"{MUST_ASK[name]}|cannot tell" if wrapper else MUST_ASK[name]
        ):
            survey(path)
    else:
        assert sorted(survey(path)[1]) == sorted(BY_THEIR_FOLDERS.get(name, export["students"]))


def test_files_named_by_hand(tmp_path):
    owners = {
        "ann_01_console_play.ipynb": "ann",
        "ann_01_console_play (1).ipynb": "ann",
        "ann_03_game_trees_final.ipynb": "ann",
        "ann_lesson4.ipynb": "ann",
        "ann_my_game.py": "ann",
        "ann_tools.py": "ann",
        "ann_lee_03_game_trees.ipynb": "ann_lee",
        "Copy of 02_widget_play - Bob Ray.ipynb": "Bob Ray",
        "Bob Ray - my_game.py": "Bob Ray",
        "student_01.ipynb": "student_01",
        "03_game_trees_17.ipynb": "17",
        "cs101_2026_1001_cat.ipynb": "cs101_2026_1001_cat",
    }
    layout, found = survey(write(tmp_path / "class", dict.fromkeys([*owners, "index.html"], "")))
    assert {path.name: name for name, one in found.items() for path in one.files.values()} == owners
    assert list(layout.left_out) == [Path("index.html")] and Path("tools.py") in found["ann"].files


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["ann/a.ipynb"], ["ann"]),
        (["late/ann/ttt-lessons/a.ipynb"], ["ann"]),
        (["ann/old/work.ipynb", "ann/final/work.ipynb"], ["ann"]),
        (["03_game_trees.ipynb", "my_game.py"], ["class"]),
        (["Lab 1/ann.ipynb", "Lab 1/bob.ipynb"], ["ann", "bob"]),
        (["ann/a.ipynb", "ann/b.ipynb", "bob/a.ipynb"], ["ann", "bob"]),
        (["ann/a.ipynb", "bob.7z", "cat.tar.gz"], ["ann", "bob", "cat"]),
        (["ann/a.ipynb", "bob/link.txt", "cat/pyvenv.cfg"], ["ann", "bob", "cat"]),
        (["ann/a.ipynb", "bob/a.ipynb", "03_game_trees.ipynb"], ["ann", "bob"]),
        (["ann/a.ipynb", "week 1/marks.csv", "week 1/feedback/ann.html"], ["ann"]),
        (["ann/a.ipynb", "out/records.json"], ["ann"]),
        (["ann/a.ipynb", "venv/pyvenv.cfg", "venv/lib/x/a.ipynb"], ["ann"]),
        (["li_7_1_a.ipynb", "li_8_link.html", "ng_9_2_a.ipynb"], ["li (7)", "li (8)", "ng"]),
        (["_7_1_a.ipynb", "ng_9_2_a.ipynb"], ["7", "ng"]),
        (["Lab 4_ann_li_Versuch_2026-01-09-10-00-00_a.ipynb"], ["ann_li"]),
    ],
)
def test_other_layouts(tmp_path, paths, names):
    assert list(students(tmp_path, paths)) == names


@pytest.mark.parametrize(
    ("paths", "words"),
    [
        (["cs101_2026_1001_ann.ipynb", "cs101_2026_1002_bob.ipynb"], "as Canvas names"),
        (["marks.csv", "feedback/ann.html"], "is a folder of marks"),
        (["cs101.zip"], "could not be opened"),
        (["cs101/ann.ipynb", "cs101/bob.ipynb"], "name the inner folder"),
        (["A/ann.ipynb", "A/bob.ipynb", "B/cat.ipynb", "B/dan.ipynb"], "name the inner folder"),
        (["ann/a.ipynb", "bob/a.ipynb", "late/cat/a.ipynb"], "name the inner folder"),
        (["source/lab4/a.ipynb", "submitted/zli/lab4/a.ipynb"], "inner folder, .*submitted"),
        (["ann_03_game_trees.ipynb", "03_game_trees.ipynb"], "nobody's name"),
        (["noughts.ipynb", "noughts(1).ipynb", "zoe.ipynb"], "under one name"),
        (["Al_1_assignsubmission_file/a.ipynb", "bob/a.ipynb"], "Moodle, except for bob"),
        (["Al_1_assignsubmission_file/a.ipynb", "li_7_1_a.ipynb"], "except for"),
        ([f"1-7 - Al - {day} oct. 2026 9h30/a.ipynb" for day in (1, 2)], "cannot be read"),
        ([f"{lab}_al_attempt_2026-01-09-10-00-00_a.ipynb" for lab in "AB"], "one assignment"),
    ],
)
def test_it_asks_and_does_not_guess(tmp_path, paths, words):
    with pytest.raises(Refusal, match=words):
        students(tmp_path, paths)


@pytest.mark.parametrize(
    "first_two",
    [
        ("Group A/ann/three.ipynb", "Group A/bob/five.ipynb"),
        ("Group A/ann.ipynb", "Group A/bob.ipynb"),
        ("Group A/ann/three.ipynb", "Group A/bob.ipynb"),
        ("Monday/ann/three.ipynb", "Monday/bob/five.ipynb"),
        ("Monday/ann/three.ipynb", "Monday/cy/five.ipynb"),
        ("Monday/lab/ann/three.ipynb", "Monday/lab/bob/five.ipynb"),
    ],
)
def test_two_students_with_different_lessons_are_never_one_row(tmp_path, first_two):
    files = dict(zip(first_two, [OTHER, WORK], strict=True)) | {"Group B/cy/five.ipynb": WORK}
    with pytest.raises(Refusal, match='"part 1"') as stop:
        students(tmp_path, files)
    # Both halves of the advice work.
    inner = Path(re.search(r"inner folder, (.*?)\. ", str(stop.value))[1])
    assert len(survey(Path(shutil.copytree(inner, tmp_path / "alone")))[1]) == 2
    for number, path in enumerate(sorted(inner.iterdir()), 1):
        (inner / f"part {number}").mkdir()
        path.rename(inner / f"part {number}" / path.name)
    found = survey(tmp_path / "class")[1]
    assert sorted(len(student.files) for student in found.values()) == [1, 2]


@pytest.mark.parametrize("subfolders", [("week3", "week5"), ("trees", "cube")])
def test_subfolders_that_recur_are_one_students(tmp_path, subfolders):
    paths = [f"{who}/{inner}/a.ipynb" for who in ("ann", "bob") for inner in subfolders]
    found = students(tmp_path, paths)
    assert {name: len(one.files) for name, one in found.items()} == {"ann": 2, "bob": 2}


@pytest.mark.parametrize(
    ("paths", "ids"),
    [
        (["li_7_90_a.ipynb", "ng_8_90_a.ipynb", "wu_9_91_b.ipynb"], {"li": 7, "ng": 8, "wu": 9}),
        (
            ["Team_1_4411_90001_a.ipynb", "Team_2_LATE_4412_90002_a.ipynb", "Team_3_441_link.html"],
            {"Team_1": 4411, "Team_2": 4412, "Team_3": 441},
        ),
        (["Team_1_4411_90001_a.ipynb", "Team_1_4411_90002_my_game.py"], {"Team_1": 4411}),
        (["li_7_90001_3_trees.ipynb", "ng_441_90002_20261234_a.ipynb"], {"li": 7, "ng": 441}),
    ],
)
def test_canvas_groups(tmp_path, paths, ids):
    assert {name: int(one.id) for name, one in students(tmp_path, paths).items()} == ids


def test_canvas_file_ids_say_which_upload_is_the_later(tmp_path):
    files = {"li_7_100_a.ipynb": "new", "li_7_101_h-1.py": "new", "ng_8_link.html": ""}
    files |= {"li_7_98_a (1).ipynb": "old", "li_7_99_h.py": "old"}
    for age, name in enumerate(files):
        os.utime(write(tmp_path / "class", files) / name, (100 * age, 100 * age))
    li = survey(tmp_path / "class")[1]["li"]
    books = [name for name in li.files if name.suffix == ".ipynb"]
    assert texts(li)[str(max(books, key=li.lateness))] == texts(li)["h.py"] == "new"


def test_an_accent_is_the_same_however_macos_spells_it(tmp_path):
    name = "Zoe\u0308/a.ipynb".encode()
    # Its zips hold UTF-8, and do not say so.
    content = zipped({"x" * len(name): WORK, "bob/a.ipynb": WORK}).replace(b"x" * len(name), name)
    assert list(survey(write(tmp_path, {"a.zip": content}) / "a.zip")[1]) == ["bob", "Zo\xeb"]
    assert list(students(tmp_path, ["Zoe\u0308/a.ipynb", "Zo\xeb/b.ipynb", "bob/a.ipynb"])) == [
        "bob",
        "Zo\xeb",
    ]


@pytest.mark.parametrize(
    ("names", "taken"),
    [
        (["my_game.py", "test_my_game.py"], "my_game.py"),
        (["my_game.py", "my_game_tools.py", "old_my_game.py"], "my_game.py"),
        (["my_game.py", "my_game (1).py"], "my_game (1).py"),
        (["my_game.py", "my_game-1.py"], "my_game-1.py"),
        (["my_game_final.py", "my_game_tests.py"], "my_game_final.py"),
        (["test_my_game.py"], None),
    ],
)
def test_which_file_is_the_game(tmp_path, names, taken):
    ann = students(tmp_path, [*(f"ann/{name}" for name in names), "bob/a.ipynb"])["ann"]
    assert re.findall(r"Marked (.*)\.", notes(ann)) == [taken] * bool(taken)


def test_different_lessons_in_a_lone_folder_may_be_different_students(tmp_path):
    files = {"cs101/ann/a.ipynb": WORK, "cs101/bob/a.ipynb": OTHER}
    with pytest.raises(Refusal, match="cannot tell"):
        students(tmp_path, files)
    assert list(students(tmp_path, files, known={"cs101"})) == ["cs101"]


def test_naming_one_students_own_folder(tmp_path):
    for name in ("Ed_9_assignsubmission_file", "Ed"):
        folder = write(tmp_path / name, {"w.ipynb": WORK, "02.ipynb": OTHER})
        assert list(survey(folder, known={"Ed"})[1]) == ["Ed"]


def test_blackboards_usernames_by_receipt_or_by_the_sheet(tmp_path):
    start = "Lab_4_s_{}_attempt_2026-01-09-10-00-00"
    receipts = {f"{start.format(n)}.txt": f"Name: A B (s_{n})" for n in (1, 2)}
    assert list(students(tmp_path / "a", receipts)) == ["s_1", "s_2"]
    assert list(students(tmp_path / "b", [f"{start.format(1)}_a.ipynb"], {"s_1"})) == ["s_1"]


@pytest.mark.parametrize(
    ("earlier", "later"),
    [
        ("1-7 - Al - Sep 30, 2026 926 PM/", "1-7 - Al - Oct 2, 2026 800 AM/"),
        ("1-7 - Al - Oct 2, 2026 105 PM - ", "1-7 - Al - Oct 2, 2026 200 PM - "),
        ("1-7 - Al - Oct 2, 2026 1230 AM/", "1-7 - Al - Oct 2, 2026 100 AM/"),
        ("1-7 - Al - 31 December, 2026 1159 PM/", "1-7 - Al - 1 January, 2027 1201 AM/"),
        ("L_Al_attempt_2026-09-30-10-00-00_", "L_Al_attempt_2026-10-02-09-00-00_"),
        ("Al/Lab 4/Version 9/", "Al/Lab 4/Version 10/"),
    ],
)
def test_the_latest_attempt_is_taken_whole(tmp_path, earlier, later):
    files = {f"{later}{name}": "new" for name in ("a.ipynb", "helpers.py")}
    files |= {f"{earlier}{name}": "old" for name in ("a.ipynb", "helpers.py", "my_game.py")}
    (student,) = students(tmp_path, files).values()
    assert student.name == "Al" and list(texts(student).values()) == ["new", "new"]
    assert {name.name for name in student.files} == {"a.ipynb", "helpers.py"}
    assert f"{earlier}my_game.py".removeprefix("Al/") in notes(student)


def test_canvas_gives_ids_lateness_and_helpers_their_names(tmp_path):
    files = {"li_LATE_7_1_a.ipynb": WORK, "li_LATE_7_2_helpers-1.py": "H", "ng_8_link.html": ""}
    li, ng = students(tmp_path, files).values()
    assert (li.id, li.is_late, ng.id, ng.is_late) == ("7", True, "8", False)
    assert texts(li)["helpers.py"] == "H" and "ng_8_link.html" in notes(ng)


def test_what_is_not_marked_is_named(tmp_path):
    unmarked = ["tictactoe.py", "03_game_trees.py", "all.tgz", "bad.zip", "b-checkpoint.ipynb"]
    folders = [".ipynb_checkpoints/a.ipynb", "answers/01_console_play.py", "env/pyvenv.cfg"]
    files = [f"ann/{name}" for name in ["a.ipynb", "env/lib/a.ipynb", *unmarked, *folders]]
    ann = students(tmp_path, [*files, "bob/a.ipynb", "__MACOSX/ann/._a.ipynb"])["ann"]
    assert [name for name in texts(ann) if "ipynb" in name] == ["a.ipynb"]
    for name in [*unmarked, ".ipynb_checkpoints", "answers", "env"]:
        assert re.search(rf"Not marked, being [^:]+: (\S+, )*{name}[,.]", notes(ann))


def test_students_zips_do_not_overwrite_each_other(tmp_path):
    files = {f"{who}_work.zip": zipped({"w\\a.ipynb": who}) for who in ("li_7_1", "ng_8_2")}
    found = survey(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip")[1]
    assert texts(found["li"]) == {"work.zip/w/a.ipynb": "li_7_1"}
    assert texts(found["ng"]) == {"work.zip/w/a.ipynb": "ng_8_2"}


def test_a_zip_stays_inside_its_folder_and_its_limits(tmp_path, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_INNER_ZIP", 2**20)
    files = {
        "ann.zip": zipped({"../../../escaped.ipynb": WORK}),
        "bob.zip": zipped({"a.ipynb": " " * 2**21}),
        "cat.zip": zipped({"a.ipynb": "", "./a.ipynb": ""}),
    }
    found = students(tmp_path, files)
    assert list(texts(found["ann"])) == ["ann.zip/escaped.ipynb"]
    assert "more than 1 MB" in notes(found["bob"]) and "one name" in notes(found["cat"])
    monkeypatch.setattr(unpacking, "MOST_UNPACKED", 10_000)
    with pytest.raises(Refusal, match="in all"):
        students(tmp_path, files)


@pytest.mark.skipif(os.name != "posix", reason="makes links and pipes")
def test_links_and_pipes_are_not_followed_for_ever(tmp_path):
    ann = write(tmp_path / "class", {"ann/a.ipynb": WORK, "bob/a.ipynb": WORK}) / "ann"
    (ann / "all").symlink_to(ann.parent)
    os.mkfifo(ann / "b.ipynb")
    assert re.findall(r": (\S+)\.(?: |$)", notes(survey(ann.parent)[1]["ann"])) == [
        "all",
        "b.ipynb",
    ]


NAMES = ["Zoë Li", "Ann O'Neil", "ann_li", "zoe_li", "Mary-Ann Tan", "李 明", "cs1_26_101_al", "Bo"]
FORMS = {
    "Moodle": "{name}_{id}_assignsubmission_file/{file}",
    "Moodle, flat": "{name}_{id}_assignsubmission_file_{file}",
    "Canvas": "{squashed}_{late}{id}_{upload}_{file}",
    "Blackboard": "Lab 4_{name}_attempt_2026-{month}-09-10-00-00_{file}",
    "Brightspace": "{id}-77 - {name} - {month_name} 9, 2026 926 PM/{file}",
    "Brightspace, flat": "{id}-77 - {name} - {month_name} 9, 2026 926 PM - {file}",
    "folders": "{name}/{file}",
}
EXTRAS = ["my_game.py", "helpers.py", "tictactoe.py", "link.html", "pyvenv.cfg", "all.tgz"]


def generated_class(chance):
    """The files, each of which holds its owner's number and its attempt; and each one's latest."""
    platform, files, latest = chance.choice(list(FORMS)), {}, {}
    has_attempts = platform.startswith("B")
    names = chance.sample(NAMES, chance.randint(2, len(NAMES)))
    names += names[:1] * (platform not in ("Blackboard", "folders"))  # A namesake.
    for number, name in enumerate(names, 1):
        months = [(9, "Sep"), (10, "Oct"), (12, "Dec")][: chance.randint(1, 1 + 2 * has_attempts)]
        has_work, late = number < 3 or chance.random() < 0.8, chance.choice(["", "LATE_"])
        for month, month_name in months:
            own = [chance.choice(["work.ipynb", "05_three_dimensions (1).ipynb", "work.zip"])]
            own = own + chance.sample(EXTRAS, 2) if has_work else chance.sample(EXTRAS[1:], 1)
            for file in own:
                text = notebook(RIGHT, f"# {number} {month} #")
                parts = {"name": name, "squashed": re.sub(r"[\W_]", "", name), "id": number}
                parts |= {"month": f"{month:02}", "month_name": month_name, "late": late}
                path = FORMS[platform].format(**parts, upload=len(files) + 1, file=file)
                files[path] = zipped({"a/b.ipynb": text}) if file == "work.zip" else text
        latest[number] = month if has_work else None
    wrapper = chance.choice(["", "Lab 4/", "Downloads/CS101 export/"])
    return {wrapper + path: text for path, text in files.items()}, latest


@pytest.mark.parametrize("seed", range(150))
def test_everyone_is_found_once_and_every_file_is_accounted_for(tmp_path, seed):
    files, latest = generated_class(random.Random(seed))
    write(tmp_path, {"class.zip": zipped(files)}) if seed % 2 else write(tmp_path / "class", files)
    layout, found = survey(tmp_path / f"class{'.zip' * (seed % 2)}")
    owners, accounted = [], 0
    for student in found.values():
        unopened = [one.path for one in student.entries[-1].inside or student.entries[-1:]]
        paths = student.files.values() or unopened
        stamps = {re.search(rb"# (\d+) (\d+) #", path.read_bytes()).groups() for path in paths}
        ((number, month),) = stamps  # One person's, and one attempt's.
        assert latest[int(number)] in (None, int(month))
        owners.append(int(number))
        said = notes(student)
        for name in [*student.files, *student.left_out, *student.unopened]:
            assert str(name) in said
            accounted += 1
    assert sorted(owners) == list(latest) and accounted == len(files) and not layout.left_out
