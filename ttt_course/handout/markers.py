"""Obeying the marks by which users of nbgrader, otter and Jupyter Book hide things."""

import re

from ..errors import Refusal
from ..syllabus import parse_cell
from .draft import STUB, Draft

_SOLUTION, _HIDDEN = "SOLUTIONS?", "HIDDEN(?:[ _]TESTS?)?"
_KINDS = [_SOLUTION, _HIDDEN, "MARK[ _]SCHEME", "IGNORE"]
_BLOCK = r"(?ims)^[^\w\n]*BEGIN[ _]+{0}\b[^\n]*\n(.*?)^[^\w\n]*END[ _]+{0}\b[^\n]*\n?"
_LINES = r"(?im)((?:^.*#+ ?{0}(?: NO PROMPT)?[ \t]*$\n?)+)"
_ALL = r"(?s)(.+)"
_END = rf"(?:BEGIN|END)[ _]+(?:{'|'.join(_KINDS)})"
# Half of a marker, or a pair that we do not know.
_MARKER = rf"{_END}|(?im:^\W*{_END}\W*$)|BEGIN[ _](?!PROMPT)(\w+)(?=(?s:.*)END[ _]\1)"
# But "# Hidden layers" is a heading, and "# ignore warnings" is a comment.
_FIRST_LINE = r"\s*#+ *(({0})\b|(?im:({0})[ #]*$))"


def is_removed(draft: Draft, number: int) -> bool:
    is_tagged = draft.has_tag(number, "remove-cell") or draft.has_tag(number, "remove_cell")
    return is_tagged or bool(re.match(_FIRST_LINE.format("HIDDEN|IGNORE"), draft.source(number)))


def remove_hidden_tests(draft: Draft) -> None:
    for number in list(draft.cells):
        _take(draft, number, _BLOCK.format(_HIDDEN))


def obey_markers(draft: Draft) -> list[str]:
    """Returns why any could not be obeyed. That stops a hand-out, but not a marking."""
    troubles = []
    for number, cell in list(draft.cells.items()):
        was_python = not is_removed(draft, number) and draft.tree(number).body
        source, is_code = draft.source(number), cell["cell_type"] == "code"
        gap = STUB if is_code else "*Your answer here.*"
        is_nbgraders = cell.get("metadata", {}).get("nbgrader", {}).get("solution")
        is_otters = is_code and re.match(_FIRST_LINE.format(_SOLUTION), source)
        is_answer = is_otters or is_nbgraders and not re.search(_MARKER, source)
        if is_removed(draft, number):
            draft.lost |= dict.fromkeys(draft.names_in(number), number)
            _take(draft, number, _ALL)
        elif is_answer and not draft.has_tag(number, "exercise"):
            _take(draft, number, _ALL, gap)
        for kind in _KINDS:
            for pattern in [_BLOCK, _LINES] if is_code else [_BLOCK]:
                _take(draft, number, pattern.format(kind), gap * (kind == _SOLUTION))
        if number in draft.cells and (stray := re.search(_MARKER, draft.source(number))):
            troubles.append(
                f'{draft.where(number)} has "{stray[0].strip()}", which cannot be obeyed. '
                "Put BEGIN SOLUTION and END SOLUTION, or HIDDEN TESTS, in one cell and on lines of "
                'their own. Or tag whole cells "remove-cell".'
            )
        if was_python and number in draft.cells:  # A marker may have left half of an answer.
            try:
                where = f"{draft.where(number)}, without its marked lines,"
                parse_cell(draft.source(number), where)
            except Refusal as error:
                troubles.append(str(error))
    return troubles


def _take(draft: Draft, number: int, pattern: str, gap: str = "") -> None:
    def hide(match: re.Match[str]) -> str:
        draft.hide(number, match[1])
        if draft.cells[number]["cell_type"] == "code":
            draft.mentioned.update(re.findall(r"\w+", match[1]))
        if gap == STUB and (line := re.fullmatch(r"(?i)(\s*\w+ *=).*# ?SOLUTION\s*", match[0])):
            return f"{line[1]} ...\n"
        indent = re.search(r"(?m)^[ \t]*(?=[^#\s])", match[1]) or re.match(r"\s*", match[0])
        return f"{indent[0]}{gap}\n" if gap and indent else ""

    if number in draft.cells and re.search(pattern, source := draft.source(number)):
        draft.rewrite(number, re.sub(pattern, hide, source).rstrip())
