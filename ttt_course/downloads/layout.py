"""Deciding how a whole download is laid out. Where names do not settle it, this stops and asks."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import NamedTuple, NoReturn

from ..errors import Refusal
from ..spreadsheet import one_line
from .names import bare, is_a_groups, owner, titles_in
from .platforms import Upload, uploads_in, with_usernames
from .submissions import Submission, from_uploads
from .unpacking import Entry, Unpacker


class Assignment(NamedTuple):
    """What the class was to hand in."""

    stems: list[str]  # What the files were called when they were handed out.
    is_work: Callable[[Path], bool]
    subject: Callable[[Path], str]  # The same for two copies of one piece of work.
    for_a_stray: str  # What to do with a student's work that the platform did not name.


class ClassLayout(NamedTuple):
    description: str
    students: list[Submission]
    left_out: dict[Path, str]  # With the reason.

    def print_left_out(self) -> None:
        for place, why in self.left_out.items():
            print(one_line(f"Left out {place}, which is {why}."))


def find_students(
    path: Path, assignment: Assignment, scratch: Path, out: Path, known: Collection[str] = ()
) -> ClassLayout:
    """Zips are unpacked into `scratch`. `known` has names that are certainly students'."""
    download = Unpacker(assignment.is_work, scratch, out).read(path)
    if not download.is_folder:
        why = download.why_not or "neither a folder nor a zip"
        raise Refusal(f"{path} is {why}. Name the folder or zip that holds the class's work.")
    description, students = _Finder(download, assignment, known).find()
    taken = {one for student in students for entry in student.entries for _, one in entry.walk()}
    left_out = {
        place: entry.why_not or "not among any student's work"
        for place, entry in download.walk()
        if not entry.is_folder and entry not in taken
    }
    students.sort(key=lambda student: (student.name.casefold(), student.id))
    return ClassLayout(description, students, left_out)


class _Finder:
    def __init__(self, download: Entry, assignment: Assignment, known: Collection[str]) -> None:
        self._download, self._subject, self._known = download, assignment.subject, known
        self._titles, self._for_a_stray = titles_in(assignment.stems), assignment.for_a_stray
        self._places = {entry: place for place, entry in download.walk()}

    def find(self) -> tuple[str, list[Submission]]:
        folder, wrappers = self._download, []
        while not (uploads := uploads_in(folder.inside)) and _only_wraps(folder):
            folder = folder.folders[0]
            wrappers += [folder] if self._owners([folder]) else []
        inside = f", inside {self._places[folder]}" if folder is not self._download else ""
        if uploads:
            return uploads[0].platform + inside, self._by_platform(folder.inside, uploads)
        # The download may itself be one late student's folder.
        if (uploads := uploads_in([self._download])) and uploads[0].platform != "Canvas":
            return uploads[0].platform, self._by_platform([], uploads)
        is_known = self._is_known(self._download) and self._owners([self._download])
        if is_known and not (self._owners(folder.folders) or self._rivals(folder.inside)):
            wrappers = wrappers or [self._download]
        familiar = list(filter(self._is_known, wrappers))
        if wrappers and (familiar or not self._rivals(folder.folders)):
            self._refuse_crowds({folder: (familiar or wrappers)[-1]})
            names = dict.fromkeys(bare(entry.name) for entry in familiar[-1:] or wrappers)
            student = Submission("/".join(names))
            student.take(wrappers[0], Path())
            return "one student's folder", [student]
        students = self._by_hand(folder)
        has_folders = any(entry.is_folder for student in students for entry in student.entries)
        kind = "a folder for each student" if has_folders else "files named by hand"
        return kind + inside, students

    def _by_platform(self, entries: list[Entry], uploads: list[Upload]) -> list[Submission]:
        platform = Counter(upload.platform for upload in uploads).most_common(1)[0][0]
        fits = {upload.entry: upload.platform == platform for upload in uploads}
        # A file with nobody's name may be the teacher's copy. Anything else may be a student.
        named = {e for e in entries if e.work and (e.is_folder or self._owners([e]))}
        if odd := [entry for entry in entries if not fits.get(entry, entry not in named)]:
            raise Refusal(
                f"this looks like a download from {platform}, except for {self._some(odd)}. Move "
                f"that out. If it is a student's, {self._for_a_stray}."
            )
        if platform == "Blackboard":
            uploads = with_usernames(uploads, self._known)
        students, names = from_uploads(uploads), {upload.name for upload in uploads}
        if platform == "Canvas" and len(students) == 1 and names.isdisjoint(self._known):
            # As cs101_2026_1001_ann.ipynb and cs101_2026_1002_bob.ipynb would be.
            given = {upload.first_name for upload in uploads if upload.entry.work}
            if len({owner(name, self._titles) for name in given} - {""}) > 1:
                self._cannot_tell(entries, "are named as Canvas names one student's files")
        return students

    def _by_hand(self, folder: Entry) -> list[Submission]:
        entries = [e for e in folder.inside if e.is_folder or e.work or e.is_archive]
        if len(entries) == 1 and entries[0].why_not:
            raise Refusal(f"{self._some(entries)} is {entries[0].why_not}. Unpack it yourself.")
        self._refuse_crowds({entry: entry for entry in folder.folders})
        if entries and not self._owners(entries):
            if twice := self._repeats(entries):
                self._cannot_tell(twice, "have the same work, and nobody's name")
            student = Submission(bare(self._download.name))
            student.take(folder, Path())
            return [student]
        theirs: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            name = entry.name if entry.path.is_dir() else owner(entry.name, self._titles)
            theirs[name].append(entry)
        nameless = theirs.pop("", [])
        # Beside students' folders, a loose file or two will be the teacher's.
        if len(nameless) >= max(len(folder.folders), 1) or any(e.is_archive for e in nameless):
            raise Refusal(
                f"there is nobody's name on {self._some(nameless)}. Give each student a folder "
                "with their name, or move out what is no student's."
            )
        students = {name: Submission(name) for name in theirs}
        for name, own in theirs.items():
            # In zoe.ipynb, "zoe" could as well be what the work is about.
            untitled = [e for e in own if not (e.path.is_dir() or self._titles.search(e.name))]
            if twice := self._repeats(untitled):
                self._cannot_tell(twice, "have the same work under one name")
            for entry in own:
                students[name].take(entry, Path("" if entry.path.is_dir() else entry.name))
        for entry in set(folder.inside).difference(entries):  # Such as ann_helpers.py.
            starts = [entry.name[: gap.start()] for gap in re.finditer("[ _.-]", entry.name)]
            if name := max(filter(students.__contains__, starts), default=""):
                given = entry.name[len(name) :].lstrip(" _-")
                students[name].take(entry, Path(entry.name if given[:1] in "." else given))
        return list(students.values())

    def _refuse_crowds(self, folders: dict[Entry, Entry]) -> None:
        """Each folder is about to be taken for one student's. With it is the one that names it."""
        below = {top: [inner for _, inner in top.walk() if inner.is_folder] for top in folders}
        uses = Counter(name for inner in below.values() for name in self._owners(inner[1:]))
        piles = {}
        for top, label in folders.items():
            is_a_name = self._owners([label]) and not is_a_groups(label.name)
            is_settled = is_a_name and self._is_known(label)
            for folder in below[top]:
                named = [inner for inner in folder.folders if inner.work and self._owners([inner])]
                owners, uploads = self._owners(named), uploads_in(folder.inside)
                if len({(upload.name, upload.id) for upload in uploads}) > 1:
                    self._ask_about(folder, [upload.entry for upload in uploads])
                if folder is top and named and not self._owners([label]):
                    self._ask_about(folder, named)
                recur = all(uses[name] > 1 for name in owners)
                if len(owners) > 1 and not recur and (not is_settled or self._rivals(named)):
                    self._ask_about(folder, named)
            work = [entry for entry in top.inside if entry.work]
            if not is_a_name and len(self._owners(work)) > 1 and not top.folders[1:]:
                self._ask_about(top, work)
            if not is_settled and self._is_a_pile(files := [e for e in work if e.is_work]):
                piles[top] = files
        # One student may keep odd copies, but most of a class does not.
        if 2 * len(piles) > len(folders):
            self._ask_about(*next(iter(piles.items())))

    def _is_a_pile(self, files: list[Entry]) -> bool:
        signed = [file for file in files if self._titles.search(file.name)]
        return bool(self._rivals(files) or self._repeats(files)[2:] or self._owners(signed)[1:])

    def _rivals(self, entries: list[Entry]) -> list[Entry]:
        """Those that have the same work as each other, under what may be different names."""
        twice = self._repeats([entry for entry in entries if self._owners([entry])])
        return twice if len(self._owners(twice)) > 1 else []

    def _repeats(self, entries: list[Entry]) -> list[Entry]:
        """The most entries that have a copy of one piece of work, if any two have."""
        holders = defaultdict(list)
        for entry in entries if len(entries) > 1 else ():
            for subject in dict.fromkeys(self._subject(file.path) for file in entry.work):
                holders[subject].append(entry)
        return max((own for own in holders.values() if own[1:]), key=len, default=[])

    def _owners(self, entries: Iterable[Entry]) -> list[str]:
        return list({owner(entry.name, self._titles) for entry in entries} - {""})

    def _is_known(self, entry: Entry) -> bool:
        return bare(entry.name) in self._known

    def _some(self, entries: list[Entry]) -> str:
        more = f" and {len(entries) - 3} more" if len(entries) > 3 else ""
        return ", ".join(str(self._places[entry]) for entry in entries[:3]) + more

    def _cannot_tell(self, entries: list[Entry], why: str) -> NoReturn:
        raise Refusal(
            f"{self._some(entries)} {why}, but may be several students'. Give each student a "
            "folder with their name."
        )

    def _ask_about(self, folder: Entry, entries: list[Entry]) -> NoReturn:
        path = self._download.path / self._places[folder]
        inner = f"name the inner folder, {path}"
        if not path.exists():
            inner = f"unpack the zip and name the inner folder, {self._places[folder]}"
        raise Refusal(
            f"cannot tell whether {path.name} is one student's, since it holds "
            f"{self._some(entries)}. If those are students, {inner}. Then move it out, to do any "
            'others. If they are one student\'s, move them into folders there called "part 1", '
            '"part 2" and so on, one in each.'
        )


def _only_wraps(folder: Entry) -> bool:
    loose = (entry for entry in folder.inside if not entry.is_folder)
    return len(folder.folders) == 1 and not any(entry.work or entry.is_archive for entry in loose)
