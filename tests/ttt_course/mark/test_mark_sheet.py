"""A folder of marks loses nothing: not a teacher's edits, and not what a release left in it."""

import base64
import csv
import io
import json
from pathlib import Path

import pytest

from tests.support.classwork import RIGHT, WRONG, contents, mark, notebook, read, write
from tests.support.helpers import RELEASES
from ttt_course.cli import main
from ttt_course.downloads.submissions import Submission
from ttt_course.errors import Refusal
from ttt_course.mark.course import kits_course
from ttt_course.mark.folder import begin_marking, open_records, publish
from ttt_course.mark.records import Mark, Records, Student
from ttt_course.paths import write_whole


def save(out, *names, status="failed", work="first", exercise="my_square", ids=()):
    """What marking these students does to the folder. Gives the sheet's rows."""
    records = open_records(out, kits_course())
    begin_marking(records, out)
    for name in names:
        student = Submission(name, dict(ids).get(name, ""))
        records.add(name, student, {exercise: Mark(status, work=work)}, [f"Of {name}'s files."])
    publish(records, out)
    return read(out / "marks.csv")


def edit(out, changes, rows=None, encoding="utf-8", gap=",", top="", heading=str):
    rows = [
        row | changes.get(row["student"], {}) for row in (rows or read(out / "marks.csv")).values()
    ]
    columns, text = list({column: 0 for row in rows for column in row}), io.StringIO(top)
    text.read()
    table = [map(heading, columns), *([row.get(c, "") for c in columns] for row in rows)]
    csv.writer(text, delimiter=gap).writerows(table)
    (out / "marks.csv").write_bytes(text.getvalue().encode(encoding, errors="replace"))


def marks(rows):
    return {name: row["my_square"] for name, row in rows.items()}


@pytest.mark.parametrize(
    "saved",
    [
        {},
        {"gap": "\t", "encoding": "utf-16"},
        {"gap": ";", "top": "sep=;\r\n"},
        {"top": "Marks, by student\r\n,,,\r\nStudent\r\n"},
        {"heading": str.upper},
        {"heading": lambda column: f" {column.replace('_', ' ').title()}"},
        {"gap": ";", "encoding": "cp1252", "top": "sep=;\r\nCS101;;\r\n", "heading": str.title},
        {"encoding": "mac_roman"},
        {"encoding": "cp850"},
    ],
)
def test_edits_are_read_as_excel_saves_them(tmp_path, saved):
    names = ["Zoë", "Søren", "李 明", "=1+1", "007"]
    before = save(tmp_path, *names)
    before["007"]["student"] = "7"
    changes = {name: {"my_square": "Passed "} for name in ["Zoë", "李 明", "'=1+1", "7"]}
    edit(tmp_path, changes | {"Søren": {"2": "très bien"}}, before, **saved)
    after = save(tmp_path, *names)
    assert marks(after) == dict.fromkeys(names, "passed") | {"Søren": "failed"}
    assert (after["Søren"]["2"], after["Zoë"]["total"]) == ("très bien", "1")
    assert (
        after["李 明"]["notes"]
        == "my_square has your mark. Marking gives failed. Of 李 明's files."
    )


@pytest.mark.parametrize(
    ("encoding", "name", "word"),
    [("cp1252", "ann", "très bien"), ("cp1250", "Łukasz", "źle"), ("cp1251", "Ольга", "хорошо")],
)
def test_the_teachers_own_words_keep_their_accents(tmp_path, encoding, name, word):
    save(tmp_path, name, *(f"student {number}" for number in range(100)))
    edit(tmp_path, {name: {"seen": word}}, encoding=encoding)
    assert save(tmp_path)[name]["seen"] == word


HEAD = "student,id,my_square\n"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", 'a column called "student"'),
        (b"PK\3\4\x14\0\6\0\x08\0\0\0!\0\xff\xfe", "CSV"),
        ("name,my_square\nann,passed", 'a column called "student"'),
        (HEAD + 'ann,,"passed\nbob,,failed', "cannot be read as CSV"),
        (HEAD + "ann,,passed\nann,,failed", 'two rows for "ann"'),
        ("student,my_square,My_Square\nann,passed,failed", 'two columns called "my_square"'),
        (HEAD + ",,passed", "a row with no student"),
        (HEAD + "Ann Lee,,passed", 'a row for "Ann Lee", and none for "ann"'),
        (HEAD + "ann,,failed\n? ?,,passed", "may be 李 明 or 王 芳"),
    ],
)
def test_a_sheet_that_cannot_be_read_stops_it_before_it_writes(tmp_path, capsys, content, words):
    save(out := tmp_path / "class-marks", "ann", "李 明", "王 芳")
    before = contents(write(out, {"marks.csv": content}))
    assert main(["mark", str(write(tmp_path / "class", {"bob/link.txt": ""}))]) == 1
    assert words in capsys.readouterr().err and contents(out) == before
    (out / "marks.csv").unlink()
    assert len(save(out)) == 3


def test_an_id_settles_a_name_that_was_mangled(tmp_path):
    save(tmp_path, "李 明", "王 芳", ids={"李 明": "1", "王 芳": "2"})
    edit(tmp_path, {"王 芳": {"my_square": "passed"}}, encoding="cp1252")
    assert marks(save(tmp_path)) == {"李 明": "failed", "王 芳": "passed"}


def test_all_that_a_teacher_types_is_kept_and_their_remarks_stay_private(tmp_path):
    rows = save(tmp_path, "ann", "bob") | {"paper": {"student": "paper", "my_square": "passed"}}
    own = {"notes": rows["ann"]["notes"] + " Copied?", "oral": "-1", "id": "12", "late": "late"}
    edit(tmp_path, {"ann": own | {"my_square": "half"}, "bob": {"total": "0.5"}}, rows)
    for work in ("first", "second"):
        ann, bob, paper = save(tmp_path, "ann", "bob", work=work).values()
        assert [ann[c] for c in ("my_square", "total", "oral", "id", "late")] == [
            "half",
            "0",
            "-1",
            "12",
            "late",
        ]
        assert ann["notes"].endswith(". Of ann's files. Copied?") and paper["total"] == "1"
        assert bob["notes"] == "Of bob's files. You gave a total of 0.5."
    assert "Copied" not in (tmp_path / "feedback/ann.html").read_text("utf-8")


@pytest.mark.parametrize("cell", ["", "failed"])
def test_taking_a_mark_back(tmp_path, cell):
    first = save(tmp_path, "ann")
    edit(tmp_path, {"ann": {"my_square": "passed"}})
    assert marks(save(tmp_path)) == {"ann": "passed"}
    edit(tmp_path, {"ann": {"my_square": cell}})
    assert save(tmp_path) == first


def test_a_deleted_row_column_or_sheet_comes_back_with_its_edits(tmp_path):
    save(tmp_path, "ann", "bob")
    edit(tmp_path, {"ann": {"my_square": "passed"}})
    whole = save(tmp_path)
    for content in ["student\nbob", "student,total\nann,1\nbob,0", HEAD + "ann,,\nbob,,failed"]:
        assert save(write(tmp_path, {"marks.csv": content})) == whole
    (tmp_path / "marks.csv").unlink()
    assert save(tmp_path) == whole


def test_a_sheet_left_open_during_a_marking_brings_only_its_edits(tmp_path):
    save(tmp_path, "cat", exercise="my_orders")
    on_screen = save(tmp_path, "ann", "bob")
    save(tmp_path, "ann", "cat", "dan", status="passed", work="second")
    edit(tmp_path, {"bob": {"my_square": "half"}}, on_screen)
    assert marks(save(tmp_path)) == {
        "ann": "passed",
        "bob": "half",
        "cat": "passed",
        "dan": "passed",
    }
    edit(tmp_path, {"ann": {"my_square": "failed", "total": "0"}})  # This time it is meant.
    assert marks(save(tmp_path))["ann"] == "failed"


def test_marking_the_first_download_again_does_not_undo_a_later_pass(tmp_path):
    save(tmp_path, "ann")
    save(tmp_path, "ann", status="passed", work="second")
    assert "for a later answer" in save(tmp_path, "ann")["ann"]["notes"]
    assert marks(save(tmp_path)) == {"ann": "passed"}
    assert marks(save(tmp_path, "ann", work="third")) == {"ann": "failed"}


def test_a_sheet_that_excel_has_locked(tmp_path, monkeypatch):
    def replace(draft, to, replace=Path.replace):
        if to.name == "marks.csv":
            raise PermissionError
        return replace(draft, to)

    save(tmp_path, "ann")
    with monkeypatch.context() as locked:
        locked.setattr(Path, "replace", replace)
        assert marks(save(tmp_path, "ann", "bob", status="passed")) == {"ann": "failed"}
    assert marks(save(tmp_path)) == {"ann": "passed", "bob": "passed"}


@pytest.mark.parametrize("content", ["", "{}", "[]", '{"format": 5}'])
def test_damaged_records_are_never_written_over(tmp_path, content):
    save(tmp_path, "ann")
    with pytest.raises(Refusal, match="cannot read .*records.json"):
        save(write(tmp_path, {"records.json": content}))


@pytest.mark.parametrize(
    ("name", "number", "row"),
    [("al", "007", "al"), ("al", "8", "al (8)"), ("al", "", "al (no id)"), ("bo", "", "bo")],
)
def test_which_row_a_late_student_gets(name, number, row):
    records = Records({}, {"al": Student("7"), "al (8)": Student("8"), "bo": Student("9")})
    assert list(records.names_for([Submission(name, number)]).values()) == [row]


def test_no_two_students_share_a_page(tmp_path):
    save(tmp_path, "Ann", "ann", "a/b", "a?b", "..", "CON", "é" * 300)
    names = [path.name for path in (tmp_path / "feedback").iterdir()]
    assert len({name.lower() for name in names}) == 7 and "CON.html" not in names


def test_a_write_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def fill_the_disk(path, content, write_bytes=Path.write_bytes):
        write_bytes(path, content[:2])
        raise OSError("No space left on device")

    page = write(tmp_path, {"ann.html": "old"}) / "ann.html"
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_whole(page, b"the new page")
    assert list(tmp_path.iterdir()) == [page] and page.read_text() == "old"


def released(name, out, hidden=True):
    stored = json.loads((RELEASES / name).read_bytes())["files"]
    return write(out, {n: base64.b64decode(t) for n, t in stored.items() if hidden or n[0] != "."})


@pytest.mark.parametrize("hidden", [True, False])
def test_a_folder_in_format_2_opens_whole(tmp_path, hidden):
    out = released("64d6519/marks.json", tmp_path, hidden)
    before, files = read(out / "marks-before.csv") | read(out / "marks.csv"), contents(out)
    after = save(write(out, {"marks-12.csv": "student\nlast year"}))
    assert len(before) == 6 and after.keys() == before.keys() and (out / "marks-12.csv").exists()
    for name, row in before.items():
        assert {column: after[name].get(column, "missing") for column in row} == row
    (kept,) = out.glob("before-upgrade-*")
    assert all((kept / path.relative_to(out)).read_bytes() == files[path] for path in files)
    assert "It counts from 0" in (out / "feedback/Zoë Li.html").read_text("utf-8")
    assert save(out) == after


def test_an_old_sheet_that_excel_saved(tmp_path):
    out = released("64d6519/marks.json", tmp_path)
    edit(out, {"bob": {"my_is_line": "Passed", "total": "1.5"}}, gap=";", heading=str.upper)
    bob = save(out)["bob"]
    assert (bob["my_is_line"], bob["total"]) == ("passed", "2") and "total of 1.5" in bob["notes"]


@pytest.mark.slow
def test_edits_in_format_2_outlast_another_marking(tmp_path):
    out = released("64d6519/edited-marks.json", tmp_path / "class-marks")
    mark(
        write(tmp_path / "class", {f"{n}/a.ipynb": notebook(WRONG) for n in ("Zoë", "ann", "bob")})
    )
    after = read(out / "marks.csv")
    assert marks(after) == {
        "Zoë": "passed",
        "bob": "passed",
        "ann": "failed",
        "cy": "not attempted",
    }
    assert (after["Zoë"]["seen"], after["ann"]["my_game.py"]) == ("yes", "broken")
    assert "may have changed" in after["bob"]["notes"] and not (out / "marks-2.csv").exists()


@pytest.mark.slow
def test_a_folder_in_format_3_gets_back_even_what_that_release_dropped(tmp_path):
    out = released("2ff613d/marks.json", tmp_path / "class-marks")
    work = {"Bob_2": WRONG, "Zoë_3": WRONG, "Søren_4": RIGHT, "Cy_5": RIGHT}
    mark(
        write(
            tmp_path / "class",
            {f"{n}_assignsubmission_file/a.ipynb": notebook(work[n]) for n in work},
        )
    )
    after = read(out / "marks.csv")
    assert marks(after) == dict.fromkeys(["Ann", "Bob", "Cy", "Zoë"], "passed") | {"Søren": "half"}
    ann = [after["Ann"][column] for column in ("id", "total", "my_orders", "my_game.py", "notes")]
    assert ann == ["1", "2", "passed", "could not judge", ""]
    assert after["Bob"]["oral"] == "passed" and after["Bob"]["total"] == "1"
    assert "Seen in the lab." in after["Bob"]["notes"]
