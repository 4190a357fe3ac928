"""How the whole class did, for the teacher: what to teach again, and what to look at."""

from collections import Counter, defaultdict
from statistics import mode

from ..spreadsheet import one_line
from .course import GAME
from .records import NOT_JUDGED, UNDECIDED, Mark, Records


def summary(records: Records) -> str:
    students, exercises = records.students, records.exercises()
    tallies = {name: Counter(one.status(name) for one in students.values()) for name in exercises}
    counted = ("passed", "failed", NOT_JUDGED, "not attempted")
    given = {name: sum(tallies[name][status] for status in counted) for name in exercises}
    ranked = [name for name in exercises if given[name] and name != GAME]
    ranked.sort(key=lambda name: -tallies[name]["failed"])
    lines = ["The whole class, with the most failed first:"] * bool(ranked)
    for name in ranked:
        others = [f", {tallies[name][s]} {s}" for s in counted[1:] if tallies[name][s]]
        lines.append(
            f"  {name:<18} {tallies[name]['passed']} of {given[name]} passed{''.join(others)}"
        )
        failed = [
            one for one in students.values() if one.status(name) == one.found(name) == "failed"
        ]
        lines += _commonest_mistake([one.marks[name] for one in failed])
    undecided: dict[tuple[str, str], list[str]] = defaultdict(list)
    for student, one in students.items():
        for name, mark in one.marks.items():
            if mark.status in UNDECIDED and name not in one.edits:
                undecided[student, mark.note].append(name)
    lines += ["", "Not judged, so look at these yourself:"] * bool(undecided)
    for (student, why), names in undecided.items():
        lines.append(f"  {student}: {', '.join(names)} {one_line(why)}")
    return "\n".join([*lines, ""])


def _commonest_mistake(failures: list[Mark]) -> list[str]:
    """A cause says more than a case, so it is taken where as many share it."""
    causes, cases = defaultdict(list), defaultdict(list)
    for mark in failures:
        causes[mark.cause].append(mark)
        cases[mark.case].append(mark)
    ways = [marks for shared, marks in [*causes.items(), *cases.items()] if shared]
    if not (most := max(ways, key=len, default=[])):
        return []
    who, case = f"{len(most)} student{'s' * (len(most) > 1)}", mode(mark.case for mark in most)
    how = "on" if all(mark.case == case for mark in most) else "on cases such as"
    lines = [f"Commonest mistake: {who} failed {how} {case}"]
    for cause, count in Counter(mark.cause for mark in most if mark.cause).most_common(1):
        lines.append(f"Likely cause, for {count}: {cause}")
    return [f"      {one_line(line):.400}" for line in lines]
