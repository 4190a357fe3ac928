"""What students are given: the notebooks and the files that they link to, with nobody's answers.

A build runs this with only IPython and nbformat installed.
"""

import os
import re
from collections.abc import Callable, Iterator
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import unquote

from ..errors import Refusal
from ..paths import NOTEBOOKS
from ..syllabus import answers_to, lessons, notebook_file
from .blanking import blank, require_tags
from .draft import PUBLIC, Draft
from .leaks import find_leak
from .markers import obey_markers

# A link or a picture, in Markdown or in HTML.
_LINK = re.compile(
    r"""\]\(<([^>]+)>|\]\(([^)\s]+)|\b(?:src|href)=["']([^"']+)|(?m:^ *\[.+\]: +(\S+))"""
)
_WRITES = rb"\s*%%(write)?file"
_UNREAD = "image/(?!svg)|audio|video|pdf|gzip|bzip|xz|7z|rar"

Warn = Callable[[str], None]


def notebooks_in(source: Path | None) -> list[Path]:
    """Every notebook in a teacher's folder, or without one, the kit's own lessons."""
    return lessons() if source is None else sorted(source.glob("[!.]*.ipynb"))


def handout(source: Path | None, answers: bool, warn: Warn) -> dict[str, bytes]:
    """The name and the contents of each file to hand out. The notebooks come first."""
    folder = source or NOTEBOOKS
    drafts = list(map(Draft, notebooks_in(source)))
    if not drafts:
        raise Refusal(f"there is no notebook to hand out in {folder}.")
    for draft in drafts:
        if source:
            from ..upgrade import upgrade_cells
            from .models import replace_models

            upgrade_cells(draft.notebook)
            names = ", ".join(draft.exercises()) or "none"  # So that a forgotten tag is noticed.
            warn(f'{draft.path.name}, cells tagged "exercise": {names}.')
            replace_models(draft)
        if troubles := obey_markers(draft):
            raise Refusal(troubles[0])
        if source:
            require_tags(draft)
        for remark in blank(draft):
            warn(f"{draft.path.name}: {remark}")
    files = {draft.path: _saved(draft) for draft in drafts}
    linked = {file: file.read_bytes() for draft in drafts for file in linked_files(draft, warn)}
    if source:  # The kit's own answers are public.
        _require_no_copies(drafts, linked, warn)
    files |= linked
    if answers:
        files |= {file: file.read_bytes() for draft in drafts for file in _answers(draft)}
    used = {folder / path.relative_to(folder).parts[0] for path in files}
    unused = set(folder.glob("[!.]*")) - used - {folder / "answers", folder / "__pycache__"}
    if unused:
        rule = "A notebook needs its checks or its answers, and any other file"
        warn(
            f"Left out of {folder}: {', '.join(sorted(path.name for path in unused))}. "
            f"{'Apart from the notebooks at the top, a file' if source else rule} "
            "goes only if a notebook's text links to it."
        )
    return {path.relative_to(folder).as_posix(): content for path, content in files.items()}


def _saved(draft: Draft) -> bytes:
    draft.notebook.get("metadata", {}).pop("widgets", None)
    for number, cell in draft.cells.items():
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
        for name in list(cell.get("attachments", ())):
            if f"attachment:{name}" not in unquote(draft.source(number)):
                del cell["attachments"][name]  # It may have been part of a mark scheme.
    return notebook_file(draft.notebook | {"cells": list(draft.cells.values())})


def _require_no_copies(drafts: list[Draft], linked: dict[Path, bytes], warn: Warn) -> None:
    unread = [file for file in linked if re.search(_UNREAD, str(guess_type(file)))]
    places = {str(file): content for file, content in linked.items() if file not in unread}
    for draft in drafts:
        places[f"The metadata of {draft.path}"] = ascii(draft.notebook.get("metadata")).encode()
        for number in (number for number in draft.cells if not draft.has_tag(number, PUBLIC)):
            rest = draft.cells[number] | {"source": ""}
            places[draft.where(number)] = f"{draft.source(number)}\n{rest}".encode()
    secrets = [secret for draft in drafts for secret in draft.secrets]
    names = {name for draft in drafts for name in draft.exercises()}
    # A model in a notebook has been taken out, but one in a file cannot be.
    in_files = names.union(*(draft.model_names for draft in drafts))
    files = {place for place in places if Path(place) in linked or re.match(_WRITES, places[place])}
    found = {
        place: leak
        for place, content in places.items()
        if (leak := find_leak(content, secrets, in_files if place in files else names))
    }
    if found:
        raise Refusal(
            "".join(f"{where} has {leak}.\n" for where, leak in found.items())
            + "It may be in a docstring, an attachment or metadata. Delete it, or move its file "
            f'out of the folder. If students may see a cell, tag it "{PUBLIC}".'
        )
    if unread:
        warn(f"These cannot be searched for answers: {', '.join(file.name for file in unread)}.")


def linked_files(draft: Draft, warn: Warn) -> Iterator[Path]:
    """A link never brings another notebook, an answer, or anything from outside the folder."""
    folder = draft.path.parent
    for link in dict.fromkeys(map("".join, _LINK.findall(draft.text()))):
        file = Path(os.path.normpath(folder / unquote(link.partition("#")[0])))
        is_ours = folder in file.parents and folder / "answers" not in file.parents
        if ":" in link or file.suffix == ".ipynb" or not is_ours:
            continue
        if os.path.isfile(file):
            yield file
        else:
            warn(f"Warning: {draft.path} links to {link}, and there is no such file beside it.")


def _answers(draft: Draft) -> Iterator[Path]:
    """A lesson's model answers, and those to a program that it names, as in `my_game.py`."""
    own = answers_to(draft.path)
    for file in sorted(own.parent.glob("*.py")):
        if file == own or f"`{file.name}`" in draft.text():
            yield file
