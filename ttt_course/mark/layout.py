"""Deciding how a whole download is laid out, and so whose work is whose.

Where one student's copies cannot be told from several students' work, it stops and asks.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import NamedTuple, NoReturn

from .course import GAME, Course
from .download import Entry, is_game
from .names import bare, is_only_a_name, owner
from .notebooks import read
from .platforms import Upload, uploads_in, with_usernames
from .submissions import Submission, from_uploads

_OWN_FOLDERS = "Give each student a folder with their name, or move out what is no student's."


class Layout(NamedTuple):
    description: str
    students: list[Submission]
    left_out: dict[Path, str]  # With the reason.


def find_students(download: Entry, course: Course, known: Collection[str] = ()) -> Layout:
    """`known` has the names that are in the sheet already."""
    description, students = _Finder(download, course, known).find()
    taken = {one for student in students for entry in student.entries for _, one in entry.walk()}
    left_out = {
        place: entry.why_not or "not among any student's work"
        for place, entry in download.walk()
        if not entry.is_folder and entry not in taken
    }
    students.sort(key=lambda student: (student.name.casefold(), student.id))
    return Layout(description, students, left_out)


class _Finder:
    def __init__(self, download: Entry, course: Course, known: Collection[str]) -> None:
        self._download, self._course, self._known = download, course, known
        self._places = {entry: place for place, entry in download.walk()}

    def find(self) -> tuple[str, list[Submission]]:
        folder, named_wrappers = self._download, []
        while not (uploads := uploads_in(folder)) and _only_wraps(folder):
            folder = folder.folders[0]
            named_wrappers += [folder] if self._owner(folder) else []
        inside = f", inside {self._places[folder]}" if folder is not self._download else ""
        if uploads:
            return uploads[0].platform + inside, self._by_platform(folder, uploads)
        # The download may itself be one late student's folder.
        above = Entry(self._download.path.parent, True, [self._download])
        if uploads := [upload for upload in uploads_in(above) if upload.platform != "Canvas"]:
            return uploads[0].platform, self._by_platform(above, uploads)
        is_known = bare(self._download) in self._known and self._owner(self._download)
        if is_known and not (self._owners(folder.folders) or self._rivals(folder.inside)):
            named_wrappers = named_wrappers or [self._download]
        familiar = [entry for entry in named_wrappers if bare(entry) in self._known]
        if named_wrappers and (familiar or not self._rivals(folder.folders)):
            return "one student's folder", [self._lone_student(folder, named_wrappers, familiar)]
        students = self._by_hand(folder)
        has_folders = any(entry.is_folder for student in students for entry in student.entries)
        kind = "a folder for each student" if has_folders else "files named by hand"
        return kind + inside, students

    def _by_platform(self, folder: Entry, uploads: list[Upload]) -> list[Submission]:
        platform = Counter(upload.platform for upload in uploads).most_common(1)[0][0]
        fitting = {upload.entry for upload in uploads if upload.platform == platform}
        others = {upload.entry for upload in uploads} - fitting
        odd = [entry for entry in folder.inside if entry not in fitting]
        # A file with nobody's name may be the teacher's copy. Anything else may be a student.
        odd = [e for e in odd if e in others or (e.work and (e.is_folder or self._owner(e)))]
        if odd:
            raise OSError(
                f"this looks like a download from {platform}, except for {self._some(odd)}. Move "
                "that out. If it is a student's, put it in late/THEIR NAME, and then mark the "
                "folder late into the same --out."
            )
        if platform == "Blackboard":
            uploads = with_usernames(uploads, self._known)
        students, names = from_uploads(uploads), {upload.name for upload in uploads}
        if platform == "Canvas" and len(names) == 1 and names.isdisjoint(self._known):
            # As cs101_2026_1001_ann.ipynb and cs101_2026_1002_bob.ipynb would be.
            for student in students:
                given = [
                    Entry(Path(u.file)) for u in uploads if u.id == student.id and u.entry.work
                ]
                if self._repeats(student.entries) or len(self._owners(given)) > 1:
                    self._cannot_tell(
                        student.entries, "are named as Canvas names one student's files"
                    )
        return students

    def _lone_student(
        self, folder: Entry, wrappers: list[Entry], familiar: list[Entry]
    ) -> Submission:
        self._refuse_a_crowd(folder)
        if not familiar:
            named = [entry for entry in folder.folders if self._owner(entry)]
            files = [entry for entry in folder.inside if entry.work and not entry.is_folder]
            signed = [file for file in files if not is_only_a_name(file, self._course)]
            if len(named) > 1 or len(self._owners(signed)) > 1 or self._is_a_pile(folder):
                self._ask_about(folder, named if len(named) > 1 else files)
        names = dict.fromkeys(map(bare, familiar[-1:] or wrappers))
        student = Submission("/".join(names))
        student.take(wrappers[0], Path())
        return student

    def _by_hand(self, folder: Entry) -> list[Submission]:
        entries = [e for e in folder.inside if e.is_folder or e.work or e.is_archive]
        if len(entries) == 1 and entries[0].why_not:
            raise OSError(f"{self._some(entries)} is {entries[0].why_not}. Unpack it yourself.")
        folders = [entry for entry in entries if entry.is_folder]
        for entry in folders:
            self._refuse_a_crowd(entry)
            named = [inner for inner in entry.folders if inner.work and self._owner(inner)]
            if named and not self._owner(entry):
                self._ask_about(entry, named)
        piles = [entry for entry in folders if self._rivals(entry.inside)]
        for pile in piles:
            if not self._owner(pile) or 2 * len(piles) > len(folders):
                self._ask_about(pile, self._rivals(pile.inside))
        if entries and not self._owners(entries):
            if twice := self._repeats(entries):
                self._cannot_tell(twice, "have the same work, and nobody's name")
            student = Submission(bare(self._download))
            student.take(folder, Path())
            return [student]
        return self._by_name(folder, entries)

    def _by_name(self, folder: Entry, entries: list[Entry]) -> list[Submission]:
        theirs: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            theirs[entry.name if entry.path.is_dir() else self._owner(entry)].append(entry)
        nameless = theirs.pop("", [])
        # Beside students' folders, a loose file or two will be the teacher's.
        if nameless and (
            len(nameless) >= sum(entry.is_folder for entry in entries)
            or any(entry.is_archive for entry in nameless)
        ):
            raise OSError(f"there is nobody's name on {self._some(nameless)}. {_OWN_FOLDERS}")
        students = {name: Submission(name) for name in theirs}
        for name, own in theirs.items():
            files = [e for e in own if not e.path.is_dir() and is_only_a_name(e, self._course)]
            if twice := self._repeats(files):
                self._cannot_tell(twice, "have the same work under one name")
            for entry in own:
                students[name].take(entry, Path("" if entry.path.is_dir() else entry.name))
        for entry in set(folder.inside).difference(entries):  # Such as ann_helpers.py.
            starts = [entry.name[: gap.start()] for gap in re.finditer("[ _.-]", entry.name)]
            if name := max(filter(students.__contains__, starts), default=""):
                given = entry.name[len(name) :].lstrip(" _-")
                students[name].take(entry, Path(entry.name if given[:1] in "." else given))
        return list(students.values())

    def _refuse_a_crowd(self, folder: Entry) -> None:
        for _, inner in folder.walk():
            if rivals := self._rivals(inner.folders):
                self._ask_about(inner, rivals)
            uploads = uploads_in(inner)
            if len({(upload.name, upload.id) for upload in uploads}) > 1:
                self._ask_about(inner, [upload.entry for upload in uploads])

    def _is_a_pile(self, folder: Entry) -> bool:
        counts = Counter(self._subject(file) for file in folder.inside if file.work == [file])
        return bool(self._rivals(folder.inside)) or max(counts.values(), default=0) > 2

    def _rivals(self, entries: list[Entry]) -> list[Entry]:
        """Those that have the same work as each other, under what may be different names."""
        named = [entry for entry in entries if entry.work and self._owner(entry)]
        groups = self._by_subject(named) if len(named) > 1 else []
        return next((group for group in groups if len(self._owners(group)) > 1), [])

    def _repeats(self, entries: list[Entry]) -> list[Entry]:
        groups = self._by_subject(entries) if len(entries) > 1 else []
        return next((group for group in groups if len(group) > 1), [])

    def _by_subject(self, entries: list[Entry]) -> list[list[Entry]]:
        holders = defaultdict(list)
        for entry in entries:
            for subject in dict.fromkeys(map(self._subject, entry.work)):
                holders[subject].append(entry)
        return list(holders.values())

    def _subject(self, file: Entry) -> str:
        """The lesson that a file is a copy of. Notebooks that are of none are all alike."""
        if is_game(file.name):
            return GAME
        lessons = read(file.path, self._course).lessons
        lessons = lessons or read(file.path, Course.of_the_kit()).lessons
        return lessons[0].file if lessons else ""

    def _owner(self, entry: Entry) -> str:
        return owner(entry, self._course)

    def _owners(self, entries: Iterable[Entry]) -> set[str]:
        return set(map(self._owner, entries)) - {""}

    def _some(self, entries: list[Entry]) -> str:
        more = f" and {len(entries) - 3} more" if len(entries) > 3 else ""
        return ", ".join(str(self._places[entry]) for entry in entries[:3]) + more

    def _cannot_tell(self, entries: list[Entry], why: str) -> NoReturn:
        raise OSError(
            f"{self._some(entries)} {why}, but may be several students'. If so, give each student "
            "a folder with their name. If they are one student's, keep only the latest copy."
        )

    def _ask_about(self, folder: Entry, entries: list[Entry]) -> NoReturn:
        path = self._download.path / self._places[folder]
        inner = f"name the inner folder, {path}"
        if not path.exists():
            inner = f"unpack the zip and name the inner folder, {self._places[folder]}"
        raise OSError(
            f"cannot tell whether {path.name} is one student's, since it holds "
            f"{self._some(entries)}. If those are students, {inner}. Then move it out, to mark any "
            "others. If they are one student's, move the one to mark into a folder "
            '"attempt 2" there, and the rest into "attempt 1".'
        )


def _only_wraps(folder: Entry) -> bool:
    loose = (entry for entry in folder.inside if not entry.is_folder)
    return len(folder.folders) == 1 and not any(entry.work or entry.is_archive for entry in loose)
