"""Reading the names that a learning platform gives to what was handed in."""

import os
import re
from collections import defaultdict
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime
from typing import NamedTuple

from dateutil import parser

from ..errors import Refusal
from .unpacking import Entry

_LATE = r"(?P<late>LATE_|late_)?"
_CANVAS_FILE = r"(?:(?P<upload>[1-9]\d*)_(?P<file>.+)|(?P<typed>link|text)\.html)"
_TWO_IDS = r"\d+_\d{3,}_|\d{3,}_\D"  # A person's, and then a file's or a link.
_NO_DASH = r"(?:(?! - ).)*"
# A name that fits several is the first's.
_FORMS = [
    ("Moodle", r"(?P<name>.+?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)"),
    ("Blackboard", r"(?P<name>.+?_.+?)_[^_]+_(?P<date>\d{4}(?:-\d\d){5})(?:_(?P<file>.+)|\.txt)"),
    (
        "Brightspace",
        rf"(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<date>{_NO_DASH}\d{{4}}{_NO_DASH})"
        r"(?: - (?P<file>.+))?",
    ),
    ("Canvas", rf"{_LATE}(?P<name>anon_(?P<id>[A-Za-z0-9]+))_{_CANVAS_FILE}"),
    # A group's name may end in a number, as in team_1_4411_90001_a.ipynb.
    ("Canvas", rf"(?P<name>(?:(?!_\d).)*_\d\d?)_(?={_TWO_IDS})(?P<id>\d+)_{_CANVAS_FILE}"),
    ("Canvas", rf"(?P<name>.*?)_{_LATE}(?P<id>[1-9]\d*)_{_CANVAS_FILE}"),
]


class Upload(NamedTuple):
    entry: Entry
    platform: str
    name: str
    id: str
    file: str  # What the student called it, or "" for a folder of their files or a receipt.
    date: str  # Of the attempt, where the platform keeps them all.
    is_late: bool
    number: int  # Canvas's own, for the file.

    @property
    def first_name(self) -> str:
        """Canvas adds -1 to a file's name that was used before."""
        return re.sub(r"-\d+(?=\.\w+$)", "", self.file)


def uploads_in(entries: list[Entry]) -> list[Upload]:
    """What has a platform's name, if the folder as a whole looks like a platform's."""
    uploads = [upload for entry in entries if (upload := _read_name(entry))]
    canvas = [upload for upload in uploads if upload.platform == "Canvas"]
    # Only Canvas's names are plain enough to be made by chance. There, no two people share an
    # id, and only the members of a group share a file's.
    people = {(upload.id, upload.name) for upload in canvas}
    files = {(upload.number, upload.file) for upload in canvas if upload.number}
    unnamed = {entry for entry in entries if entry.work} - {upload.entry for upload in uploads}
    is_shared = len(dict(people)) < len(people) or len(dict(files)) < len(files)
    if is_shared or len(unnamed) > len(uploads):
        return [upload for upload in uploads if upload.platform != "Canvas"]
    return uploads


def _read_name(entry: Entry) -> Upload | None:
    for platform, form in _FORMS:
        match = re.fullmatch(form, entry.name, re.DOTALL)
        if match and not (platform in ("Canvas", "Blackboard") and entry.path.is_dir()):
            part = defaultdict(str, match.groupdict(""))
            file = entry.name if part["typed"] else part["file"]
            late, number = bool(part["late"]), int(part["upload"] or 0)
            return Upload(
                entry, platform, part["name"], part["id"], file, part["date"], late, number
            )
    return None


def with_usernames(uploads: list[Upload], known: Collection[str]) -> list[Upload]:
    """Blackboard joins the assignment's name to the username with a _, and both may hold more."""
    names = {upload.name.replace(" ", "_") for upload in uploads}
    shared = range(2, len(os.path.commonprefix([name[:-1] for name in names])) + 1)
    cuts = [cut for cut in shared if all(upload.name[cut - 1] == "_" for upload in uploads)]
    if not cuts:
        raise Refusal(
            "these are Blackboard's names, but of more than one assignment, such as "
            f"{min(names)} and {max(names)}. Put each assignment in a folder, and mark it alone."
        )
    receipts = [u for u in uploads if not u.file and u.entry.path.is_file()]

    def support(cut: int) -> tuple[int, int, int]:
        signed = sum(f"({u.name[cut:]})".encode() in u.entry.path.read_bytes() for u in receipts)
        familiar = sum(upload.name[cut:] in known for upload in uploads)
        return signed, familiar, cut if len(names) > 1 else -cut

    cut = max(cuts, key=support)
    return [upload._replace(name=upload.name[cut:], id=upload.name[cut:]) for upload in uploads]


def time_of(upload: Upload) -> datetime:
    if upload.platform == "Blackboard":
        return datetime.strptime(upload.date, "%Y-%m-%d-%H-%M-%S")
    # Brightspace writes 1:05 PM as 105 PM. A month that is a number could as well be the day.
    parts = re.fullmatch(r"(.*[A-Za-z].*\d{4},? \d\d?)[:_]?(\d\d\D*)", upload.date)
    with suppress(ValueError):
        return parser.parse(":".join(parts.groups()) if parts else "")
    raise Refusal(
        f'{upload.name} has several attempts, and the date "{upload.date}" cannot be read, so '
        "there is no telling the latest. Move out the others."
    )
