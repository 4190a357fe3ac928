"""What check() returns: a status for programs, and an explanation for people."""

import re
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from typing import Literal

from ttt.board import Board

Status = Literal["not attempted", "failed", "passed"]
Reason = Literal[
    "wrong answer",
    "unknown name",
    "error",
    "input",
    "exit",
    "time limit",
    "memory limit",
    "not judged",
]

# How a page that stands alone begins. It may fetch nothing, and run no script.
PAGE_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
<style>
body { font: 16px/1.45 system-ui, sans-serif; max-width: 52em; margin: 2em auto; padding: 0 1em }
h2 { margin-bottom: .3em } h2 small { font-weight: normal; font-size: 70%; color: #555 }
section { margin: .5em 0 } pre { white-space: pre-wrap; font-size: 14px }
section > p, details { margin: .2em 17px } body { overflow-wrap: anywhere }
h1 small { font-weight: normal; font-size: 55%; color: #555 }
body > table :is(th, td) { padding: .1em .7em; text-align: left; overflow-wrap: normal }
body > table { margin-bottom: 1em } img { max-width: 100% }
</style>"""
_LOOKS = {"not attempted": ("○", "#888888"), "failed": ("✗", "#d9480f"), "passed": ("✓", "#2b9a4e")}


@dataclass(frozen=True, repr=False)
class Report:
    """The result of checking one exercise. It is true only if the answer passed."""

    status: Status
    _headline: str
    _board: Board | None = None
    _details: dict[str, str] = field(default_factory=dict)
    reason: Reason | None = None  # Why it failed. A saved report may have none.
    _picture: bytes = b""  # A PNG of the search that failed.

    @property
    def case(self) -> str:
        return self._details.get("Call", "")

    @property
    def cause(self) -> str:
        return self._details.get("Likely cause", "")

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        board = [] if self._board is None else [str(self._board)]
        details = [f"{name}: {text}" for name, text in self._details.items()]
        return "\n".join([self._headline, *board, *details])

    def _repr_html_(self) -> str:
        sign, colour = _LOOKS[self.status]
        board = "" if self._board is None else f"<div>{self._board._repr_html_()}</div>"
        details = "".join(
            f'<div style="white-space:pre-wrap"><b>{name}:</b> {typeset(text)}</div>'
            for name, text in self._details.items()
        )
        source = f"data:image/png;base64,{b64encode(self._picture).decode()}"
        tree = f'<img src="{source}" alt="The tree of your search" style="max-width:100%">'
        return (
            f'<div style="border-left:5px solid {colour};padding:4px 12px">'
            f"<b>{sign} {escape(self._headline)}</b>"
            '<div style="display:flex;flex-wrap:wrap;gap:8px">'
            f'{board}<div style="flex:1;min-width:300px">{details}</div></div>'
            f"{tree if self._picture else ''}</div>"
        )


def typeset(text: str) -> str:
    # JupyterLab reads text between dollar signs as a formula, unless a tag comes between them.
    html = re.sub(r"[$\\]", r"<span>\g<0></span>", escape(text))
    # Text of several lines is a printout, whose columns must line up.
    return (
        f'<pre style="margin:2px 12px;white-space:pre-wrap">{html}</pre>' if "\n" in text else html
    )
