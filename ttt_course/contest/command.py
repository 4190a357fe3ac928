"""ttt tournament: from a class's download to a table, by games that are kept as they end."""

import argparse
import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from ttt.console import ExitStatus

from ..downloads import download_and_out
from ..downloads.layout import Assignment, find_students
from ..errors import Refusal
from ..paths import copy_files, make_folder, scratch, write_whole
from ..spreadsheet import one_line
from ..supplies.games import ConnectFour
from ..syllabus import lessons
from .entrants import CHAMPION, USUAL_SECONDS
from .referee import Referee

_LARGEST_ROUND_ROBIN, _USUAL_ROUNDS = 12, 7
_PY = r"(?i)\.py(\.txt)?$"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.description = (
        "Play lesson 8's Connect Four between a class's players, and write standings.csv and a "
        "page. This is no sandbox: their code runs with all your permissions."
    )
    flag = parser.add_argument
    flag("folder", metavar="DOWNLOAD", help="a platform's download, or folders; or a zip of them")
    flag("--out", metavar="DIR", help="where to write (default: DOWNLOAD-tournament, beside it)")
    limit = f"a move's limit (default {USUAL_SECONDS})"
    flag("--seconds", type=float, default=USUAL_SECONDS, metavar="S", help=limit)
    usual = f"default: {_USUAL_ROUNDS}, or all play all if there are up to {_LARGEST_ROUND_ROBIN}"
    flag("--rounds", type=int, metavar="N", help=f"Swiss rounds ({usual})")


def run(options: argparse.Namespace, parser: argparse.ArgumentParser) -> int:
    from .page import page  # Only here, so that the game starts sooner.

    if options.rounds is not None and not 0 < options.rounds <= 1000:
        parser.error("--rounds takes a number from 1 to 1000")
    download, out = download_and_out(options, parser, "tournament")
    referee = Referee({}, ConnectFour((6, 7), 4), options.seconds, seed=0, random_plies=2)
    with scratch() as place, referee:
        terms = _enter(referee, download, Path(place), out)
        print("Loading the players. This is no sandbox: they run with all your permissions.")
        referee.load()
        for name, why in referee.troubles.items():
            referee.entrants.pop(name, None)
            print(one_line(f"{name} does not play. {why}"))
        if len(referee.entrants) < 2:
            raise Refusal(f"a tournament needs two players, and this has {len(referee.entrants)}.")
        make_folder(out)
        _play(referee, options.rounds, out / f"games-{terms}.jsonl")
    if (standings := referee.standings()).games:
        print(standings)
    if len(standings.games) != referee.planned:
        print("Interrupted. No finished game is lost, and the same command goes on from here.")
        return ExitStatus.INTERRUPTED
    sheet = standings.save(out / "standings.csv")
    write_whole(sheet.with_suffix(".html"), page(standings))
    print(f"Table: {sheet}\nPage:  {sheet.with_suffix('.html')}")
    return 0


def _enter(referee: Referee, download: Path, place: Path, out: Path) -> str:
    """Returns a fingerprint of the players and the clock. With another, no old game holds."""
    from .processes import EntrantApart

    assignment = Assignment(
        [CHAMPION, "my_contender", *(lesson.stem for lesson in lessons())],
        lambda path: bool(re.search(rf"{_PY}|\.ipynb$", path.name)),
        lambda path: CHAMPION if _is_a_player(path) else path.name,
        "name it as the others are named",
    )
    layout = find_students(download, assignment, place, out)
    if any(student.platform for student in layout.students):
        # There students are known without their work, and a later helper must not oust a player.
        layout = find_students(download, assignment._replace(is_work=_is_a_player), place, out)
    print(one_line(f"Layout: {layout.description}. Students: {len(layout.students)}."))
    layout.print_left_out()
    namesakes = Counter(one_line(student.name) for student in layout.students)
    terms: list[object] = [referee.seconds]
    for number, student in enumerate(layout.students):
        name = one_line(student.name)
        name += f" ({student.id or number})" * (namesakes[name] > 1)
        files = {file: path for file, path in student.files.items() if re.search(_PY, file.name)}
        if files:
            # If none defines a player, running the latest will show what is wrong.
            file = max(files, key=lambda file: (_is_a_player(files[file]), student.lateness(file)))
            copy_files(student.files, own := place / str(number))
            referee.entrants[name] = EntrantApart(own / file, (own / file).parent)
            terms += [
                name,
                file.name,
                *(crc32(path.read_bytes()) for path in student.files.values()),
            ]
            if len(files) > 1:
                print(one_line(f"{name} plays with {file}."))
        else:
            has = [*map(str, student.files), *(f"{n} ({w})" for n, w in student.unopened.items())]
            referee.troubles[name] = (
                f"No .py file came. What did: {', '.join(has[:5]) or 'nothing'}."
            )
    return f"{crc32(ascii(terms).encode()):08x}"


def _is_a_player(file: Path) -> bool:
    """It may have a syntax error, so this cannot ask ast."""
    defines = rf"(?m)^[^#\n]*(\b(def|as) +{CHAMPION}\b|{CHAMPION} *[:=])".encode()
    return bool(re.search(_PY, file.name) and re.search(defines, file.read_bytes()))


def _play(referee: Referee, rounds: int | None, games: Path) -> None:
    from tqdm import tqdm

    for line in games.read_bytes().splitlines() if games.exists() else ():
        with suppress(ValueError):  # A line that was cut short is a game to play again.
            fixture, result = json.loads(line)
            referee.results[tuple(fixture)] = result
    is_small = rounds is None and len(referee.entrants) <= _LARGEST_ROUND_ROBIN
    fixtures = referee.play(2, None) if is_small else referee.play(1, rounds or _USUAL_ROUNDS)
    known, look = set(referee.results), "{n} of {total_fmt} games |{bar:30}| {remaining} left"
    with games.open("ab", buffering=0) as kept, tqdm(bar_format=look, smoothing=0) as progress:
        for fixture in fixtures:
            if fixture not in known:
                kept.write(f"\n{json.dumps([fixture, referee.results[fixture]])}".encode())
            progress.total = referee.planned
            progress.initial += fixture in known  # These say nothing of the time that is left.
            progress.update()
