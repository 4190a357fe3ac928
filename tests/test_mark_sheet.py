"""Marking again into the same folder loses nothing."""

import base64
import csv
import json
from pathlib import Path

import pytest
from classwork import mark, rows, write, zipped
from helpers import ROOT

from ttt_course.mark.pages import page_names
from ttt_course.mark.sheet import Sheet
from ttt_course.mark.submissions import Submission
from ttt_course.paths import write_whole


def save(out, *names, **cells):
    sheet = Sheet(out, ["my_square"])
    sheet.save([{"student": name, "my_square": "passed"} | cells for name in names])
    return sheet


def read(path):
    with path.open(encoding="utf-8-sig", newline="") as sheet:
        return {row["student"]: row for row in csv.DictReader(sheet)}


def test_late_work_adds_or_replaces_rows(tmp_path):
    for names in [("ann", "bob"), ("cat",), ("dan",)]:
        save(tmp_path, *names)
    save(tmp_path, "bob", my_square="failed")
    marks = {name: row["my_square"] for name, row in read(tmp_path / "marks.csv").items()}
    assert marks == {"ann": "passed", "bob": "failed", "cat": "passed", "dan": "passed"}
    assert read(tmp_path / "marks-before.csv")["bob"]["my_square"] == "passed"


@pytest.mark.parametrize("gap", ",;\t")
def test_an_edited_sheet_is_left_alone_and_its_edits_go_into_the_next(tmp_path, gap):
    marks = save(tmp_path, "ann", "bob", "Zoë").path
    edited = "seen,student,my_square\nyes,ann,by hand\nno,bob,passed\n".replace(",", gap).encode()
    marks.write_bytes(edited)  # As when it was opened before Zoë was marked, and saved after.
    assert "left alone" in " ".join(save(tmp_path, "bob", my_square="failed").remarks)
    assert save(tmp_path, "dan").path.name == "marks-2.csv" and marks.read_bytes() == edited
    assert {n: (r["my_square"], r["seen"]) for n, r in read(tmp_path / "marks-2.csv").items()} == {
        "ann": ("by hand", "yes"),
        "bob": ("failed", "no"),
        "dan": ("passed", ""),
        "Zoë": ("passed", ""),
    }


@pytest.mark.parametrize("edited", [b"", b"my notes", "student\nZoë".encode("cp1252")])
def test_a_sheet_that_cannot_be_read_costs_nobody_their_row(tmp_path, edited):
    save(tmp_path, "Zoë").path.write_bytes(edited)
    sheet = save(tmp_path, "bob")
    assert list(read(sheet.path)) == ["bob", "Zoë"] and "is not CSV" in " ".join(sheet.remarks)
    assert (tmp_path / "marks.csv").read_bytes() == edited


def test_a_sheet_that_is_open_in_excel(tmp_path, monkeypatch):
    def replace(draft, to, replace=Path.replace):
        if to.name == "marks.csv":
            raise PermissionError
        return replace(draft, to)

    save(tmp_path, "ann")
    monkeypatch.setattr(Path, "replace", replace)
    save(tmp_path, "bob")
    assert list(read(tmp_path / "marks-2.csv")) == ["ann", "bob"]


def test_a_folder_copied_without_its_hidden_files(tmp_path):
    save(tmp_path, "ann").path.write_text("student\nann\n")
    save(write(tmp_path, {"marks-2026.csv": "student\nlast year\n"}), "bob")
    for path in tmp_path.glob(".*"):
        path.unlink()
    assert list(read(save(tmp_path, "cat").path)) == ["ann", "bob", "cat"]


@pytest.mark.parametrize(
    ("name", "number", "row"),
    [("al", "007", "al"), ("al", "8", "al (8)"), ("al", "", "al (no id)"), ("bo", "", "bo")],
)
def test_which_row_a_late_student_gets(tmp_path, name, number, row):
    write(tmp_path, {"marks.csv": "student,id\nal,7\nal (8),8\nbo,9\n"})
    assert list(Sheet(tmp_path, []).name([Submission(name, number)]).values()) == [row]


def test_another_weeks_columns_are_kept(tmp_path):
    save(tmp_path, "ann")
    Sheet(tmp_path, ["double"]).save([{"student": "ann", "double": "failed"}])
    ann = read(tmp_path / "marks.csv")["ann"]
    assert (ann["my_square"], ann["double"]) == ("passed", "failed")


def test_a_late_namesake_has_a_row_and_a_page_of_their_own(tmp_path):
    out = str(tmp_path / "class-marks")
    mark(write(tmp_path / "class", {"li_7_link.html": "", "Ann_Lee_8_link.html": ""}))
    late = zipped({"li_LATE_9_link.html": "", "Ann.Lee_10_link.html": "", "li_7_text.html": ""})
    printed = mark(write(tmp_path, {"late.zip": late}) / "late.zip", "--out", out)
    assert printed.index("Layout: Canvas, with 3 students") < printed.index("[1/3]")
    assert "will be replaced:\n  li\n" in printed
    mark(write(tmp_path / "later", {"li_LATE_11_link.html": ""}), "--out", out)
    sheet = rows(tmp_path / "class")
    assert [(row["id"], row["late"]) for row in sheet.values()] == [
        ("10", ""),
        ("8", ""),
        ("7", ""),
        ("11", "late"),
        ("9", "late"),
    ]
    assert "for Ann_Lee<" in Path(out, "feedback/Ann_Lee.html").read_text("utf-8")
    assert len(list(Path(out, "feedback").iterdir())) == 5


def test_a_folder_of_marks_in_format_2_is_read_whole(tmp_path):
    stored = json.loads((ROOT / "tests/cases/released/64d6519/marks.json").read_bytes())["files"]
    out = write(tmp_path / "class-marks", {name: base64.b64decode(t) for name, t in stored.items()})
    before = read(out / "marks-before.csv") | read(out / "marks.csv")
    pages = {path: path.read_bytes() for path in (out / "feedback").iterdir()}
    mark(write(tmp_path / "class", {"Ann.Lee/link.txt": ""}))
    mark(write(tmp_path / "class", {"cat/link.txt": ""}))
    after = read(out / "marks.csv")
    assert len(before) == 6 and set(after) == {*before, "Ann.Lee", "cat"}
    assert all(row.items() <= after[name].items() for name, row in before.items())
    assert all(path.read_bytes() == content for path, content in pages.items())
    mark(write(tmp_path / "late", {"Al Ng_2_assignsubmission_file/a.txt": ""}), "--out", str(out))
    last = read(out / "marks.csv")
    assert [name for name in last if last[name] != after.get(name)] == ["Al Ng (2)"]


def test_no_two_students_share_a_page(tmp_path):
    names = page_names(["Ann", "ann", "a/b", "a?b", "..", "CON", "é" * 300], tmp_path).values()
    assert len({name.lower() for name in names}) == 7 and "CON.html" not in names
    assert all("/" not in name and len(name.encode()) < 255 for name in names)


def test_a_write_that_fails_leaves_the_file_as_it_was(tmp_path, monkeypatch):
    def fill_the_disk(path, content, write_bytes=Path.write_bytes):
        write_bytes(path, content[:2])
        raise OSError("No space left on device")

    page = write(tmp_path, {"ann.html": "old"}) / "ann.html"
    monkeypatch.setattr(Path, "write_bytes", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        write_whole(page, b"the new page")
    assert list(tmp_path.iterdir()) == [page] and page.read_text() == "old"
