"""What each student handed in: the files of one attempt, and why any others are not taken."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from .names import attempt_number
from .platforms import Upload, time_of
from .unpacking import Entry

Files = dict[Path, Path]  # From the name that the student gave a file, to where it is.


@dataclass(eq=False)
class Submission:
    name: str
    id: str = ""
    is_late: bool = False
    platform: str = ""
    files: Files = field(default_factory=dict)
    left_out: dict[Path, str] = field(default_factory=dict)  # With the reason.
    unopened: dict[Path, str] = field(default_factory=dict)  # The same, for what may be work.
    entries: list[Entry] = field(default_factory=list)  # All of the download that is theirs.
    _numbers: dict[Path, int] = field(default_factory=dict)  # Canvas numbers uploads in order.

    def take(self, entry: Entry, called: Path, why_not: str = "", number: int = 0) -> None:
        while any(place in self.files for place, _ in entry.walk(called)):
            called = "another" / called
        self.entries.append(entry)
        self._numbers |= {inner.path: number for _, inner in entry.walk()}
        self._take(entry, called, why_not)

    def lateness(self, name: Path) -> tuple[int, int, int, str]:
        """Unpacking may give files much the same time, and then "x (2)" is later than "x"."""
        path = self.files[name]
        return self._numbers[path], int(path.stat().st_mtime) // 2, len(path.name), path.name

    def _take(self, entry: Entry, called: Path, why_not: str) -> None:
        if entry.is_unopened and not why_not:
            self.unopened[called] = entry.why_not
        elif entry.why_not or (why_not and not entry.is_folder):
            self.left_out[called] = entry.why_not or why_not
        elif not entry.is_folder:
            self.files[called] = entry.path
        attempts = {one: number for one in entry.folders if (number := attempt_number(one.name))}
        latest = max((attempts[one] for one in attempts if one.work), default=0)
        for one in entry.inside:
            is_earlier = attempts.get(one, latest) < latest
            self._take(one, called / one.name, why_not or "an earlier attempt" * is_earlier)


def from_uploads(uploads: list[Upload]) -> list[Submission]:
    people: dict[tuple[str, str], list[Upload]] = defaultdict(list)
    for upload in sorted(uploads, key=lambda upload: -upload.number):
        people[upload.id, "" if upload.id else upload.name].append(upload)
    return [_latest_attempt(own) for own in people.values()]


def _latest_attempt(uploads: list[Upload]) -> Submission:
    """An attempt with no work, such as a comment, does not displace one with."""
    attempts = [upload for upload in uploads if upload.entry.work] or uploads[-1:]
    has_choice = len({upload.date for upload in attempts}) > 1
    latest = max(attempts, key=time_of) if has_choice else attempts[-1]
    is_late = any(upload.is_late for upload in uploads)
    student = Submission(latest.name or latest.id, latest.id, is_late, latest.platform)
    for upload in uploads:
        entry = upload.entry
        if upload.platform == "Blackboard" and not upload.file:
            student.entries.append(entry)  # A receipt.
        elif upload.date != latest.date:
            why_not = f"from another attempt (the one taken is of {latest.date})"
            student.take(entry, Path(entry.name), why_not)
        else:
            given = upload.file if upload.file.strip(".") else entry.name * (not entry.is_folder)
            student.take(entry, Path(given), number=upload.number)
    for upload in reversed(uploads):
        # An import needs the latest upload of a helper, under its first name.
        if upload.number and not upload.entry.work and Path(upload.file) in student.files:
            student.files[Path(upload.first_name)] = upload.entry.path
    return student
