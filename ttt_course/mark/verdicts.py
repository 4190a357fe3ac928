"""From what happened when a notebook ran, to the mark for an exercise.

It is checked where the student last called check on it, and again at the end if it did not pass
there. What the marker cut short is never counted against it.
"""

from dataclasses import replace

from .kernel import Event
from .notebooks import ParsedCell
from .records import MISSING, NOT_JUDGED, Mark

START = "the start"  # The step before a student's first cell.
_MOST_TROUBLES = 6


def mark_for(name: str, answer: str, cells: dict[str, ParsedCell], events: list[Event]) -> Mark:
    """`answer` is what its function is called. The step at the end has the exercise's name."""
    checks = [event for event in events if event.get("exercise") == name]
    seen = next((event for event in reversed(checks) if event["step"] != name), {})
    taken = seen if not checks or seen.get("mark", {}).get("status") == "passed" else checks[-1]
    mark = Mark(**taken["mark"]) if taken else Mark(MISSING, "is not defined in the notebook.")
    if mark.status == "passed" and seen and taken is not seen:
        return replace(mark, note="passes only after the cells below its check have run.")
    if mark.status in ("passed", NOT_JUDGED):
        return mark
    # Of a check that failed, only what came before it can be to blame.
    earlier = events[: events.index(taken)] if mark.status == "failed" else events
    needs = _needed_by({answer, taken.get("function", answer)}, cells)
    lacks_a_name = taken.get("reason") == "unknown name"
    for step, why in _all("stopped", earlier).items():
        is_needed = step in cells and (lacks_a_name or cells[step].sets & needs)
        if is_needed or step in (name, START):
            where = step if is_needed else "its check"
            return Mark(NOT_JUDGED, f"could not be judged: {where} {why}.", mark.html)
    written = [step for step, cell in cells.items() if answer in cell.sets]
    if mark.status == "failed" or not written:
        return mark
    last = max(reversed(written), key=lambda step: cells[step].is_code)
    if error := _all("error", events).get(last):
        return Mark("failed", f"is written in {last}, which {error}.")
    why = "but that is not what was checked" if cells[last].is_code else "which is not code"
    return replace(mark, note=f"is written in {last}, {why}.")


def _needed_by(names: set[str], cells: dict[str, ParsedCell]) -> set[str]:
    """These names, those that their definitions use, and so on."""
    more = names.union(*(cell.used_by(names) for cell in cells.values()))
    return names if more == names else _needed_by(more, cells)


def troubles(events: list[Event], has_failed: bool) -> list[str]:
    """Ordinary errors may be no more than experiments, so they matter only beside a failure."""
    own = [*_all("stopped", events).items(), *(_all("error", events).items() if has_failed else ())]
    return [f"{step} {what}." for step, what in own[:_MOST_TROUBLES]]


def _all(kind: str, events: list[Event]) -> dict[str, str]:
    return {event["step"]: event[kind] for event in events if kind in event}
