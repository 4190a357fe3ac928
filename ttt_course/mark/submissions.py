"""What each student handed in: the files of one attempt, and why any others are not marked."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from .download import Entry
from .names import attempt_number
from .notebooks import Files
from .platforms import Upload, time_of


@dataclass(eq=False)
class Submission:
    name: str
    id: str = ""
    is_late: bool = False
    files: Files = field(default_factory=dict)
    unmarked: dict[Path, str] = field(default_factory=dict)  # With the reason.
    entries: list[Entry] = field(default_factory=list)  # All of the download that is theirs.

    def take(self, entry: Entry, called: Path, why_not: str = "") -> None:
        while any(place in self.files for place, _ in entry.walk(called)):
            called = "another" / called
        self.entries.append(entry)
        self._take(entry, called, why_not)

    def _take(self, entry: Entry, called: Path, why_not: str) -> None:
        if entry.why_not or (why_not and not entry.is_folder):
            self.unmarked[called] = entry.why_not or why_not
        elif not entry.is_folder:
            self.files[called] = entry.path
        attempts = {one: number for one in entry.inside if (number := attempt_number(one))}
        latest = max((attempts[one] for one in attempts if one.work), default=0)
        for one in entry.inside:
            is_earlier = attempts.get(one, latest) < latest
            self._take(one, called / one.name, why_not or "an earlier attempt" * is_earlier)


def from_uploads(uploads: list[Upload]) -> list[Submission]:
    people: dict[tuple[str, str], list[Upload]] = defaultdict(list)
    for upload in uploads:
        people[upload.id, "" if upload.id else upload.name].append(upload)
    return [_latest_attempt(own) for own in people.values()]


def _latest_attempt(uploads: list[Upload]) -> Submission:
    """An attempt with no notebook or game, such as a comment, does not displace one with."""
    attempts = [upload for upload in uploads if upload.entry.work] or uploads[-1:]
    has_choice = len({upload.date for upload in attempts}) > 1
    latest = max(attempts, key=time_of) if has_choice else attempts[-1]
    student = Submission(
        latest.name or latest.id, latest.id, any(upload.is_late for upload in uploads)
    )
    for upload in uploads:
        entry = upload.entry
        if upload.platform == "Blackboard" and not upload.file:
            student.entries.append(entry)  # A receipt.
        elif upload.date != latest.date:
            why_not = f"from another attempt (the one marked is of {latest.date})"
            student.take(entry, Path(entry.name), why_not)
        else:
            given = upload.file if upload.file.strip(".") else entry.name * (not entry.is_folder)
            student.take(entry, Path(given))
    for upload in sorted(uploads, key=lambda upload: -upload.number):
        # Canvas adds -1 to a name that was used before, and an import needs the first name.
        first_name = re.sub(r"-\d+(?=\.\w+$)", "", upload.file)
        if upload.number and not upload.entry.work and Path(upload.file) in student.files:
            student.files.setdefault(Path(first_name), upload.entry.path)
    return student
