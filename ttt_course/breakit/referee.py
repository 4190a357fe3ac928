"""Running trials several at once, and repeating each before it counts against the program."""

import re
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from .games import SQUARES, typed
from .process import MOST_OUTPUT, Limits, Program
from .quoting import erratic, too_slow
from .report import END_OF_INPUT, Finding, Keys
from .runs import STALLED, ProgramRun, Trouble

Trial = TypeVar("Trial")
Result = TypeVar("Result")


class ConsoleReferee:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._runs: dict[Keys, list[ProgramRun]] = {}
        self.seconds = self._wait = self._usual_pause = program.seconds
        self._at_once = 4
        self._at_end: Trouble | None = None
        self._endings: list[Finding] = []
        self.found: list[Finding] = []
        self.is_followed = False  # Whether the game is known to read squares 1 to 9.

    @property
    def findings(self) -> tuple[Finding, ...]:
        # However many prompts the end of input upsets, that is one fault.
        endings = sorted(self._endings, key=lambda finding: (len(finding.keys), finding.keys))
        return (*endings[:1], *self.found)

    def expect_runs_like(self, run: ProgramRun) -> None:
        """Wait less for a quick program, and run more copies at once of one that pauses."""
        pauses = run.pauses[:-1] if run.status is None else run.pauses
        self._usual_pause = max(pauses)
        self._wait = min(self._wait, 1 + 4 * self._usual_pause)
        self._at_once = min(4 + int(pauses[0] + 20 * sum(pauses[1:])), 32)

    def run(self, keys: Keys) -> ProgramRun:
        """A run with these keys. One that may only have been slow is given longer."""
        run = self._attempt(keys, 0)
        return self._attempt(keys, 1) if run.trouble == STALLED and not self._is_old(run) else run

    def watch(self, keys: Keys) -> ProgramRun:
        """A run in which the input does not end after these keys: one more square is offered."""
        run = self.run((*keys, next((key for key in typed(SQUARES) if key not in keys), "1")))
        if run.read > len(keys):
            # Whatever came of that square, or of the end of input, is not the reply to the keys.
            errors, replies = "" if run.trouble else run.errors, run.replies[: len(keys) + 1]
            run = run._replace(replies=replies, errors=errors, status=0, flooded=False)
        return run._replace(keys=keys)

    def attempts(self, keys: Keys) -> list[ProgramRun]:
        """The runs so far with these keys."""
        return self._runs[keys]

    def slowest(self) -> list[ProgramRun]:
        """The run that took longest, if there has been one."""
        runs = [run for attempts in self._runs.values() for run in attempts]
        return sorted(runs, key=lambda run: sum(run.pauses))[-1:]

    def always(self, keys: Keys, is_faulty: Callable[[ProgramRun], object]) -> bool:
        """Whether three runs out of three are faulty."""
        return all(is_faulty(self._attempt(keys, number)) for number in range(3))

    def each(self, judge: Callable[[Trial], Result], trials: Iterable[Trial]) -> list[Result]:
        with ThreadPoolExecutor(self._at_once) as pool:
            try:
                return list(pool.map(judge, trials))
            except BaseException:  # Such as Ctrl-C. Do not wait for the runs in progress.
                self._program.close()
                raise

    def end_input_after(self, keys: Keys) -> None:
        """Try ending the input after lines that are known to be harmless."""
        if not self._at_end and (trouble := self._repeated_trouble(keys)):
            self._blame_the_end(keys, trouble)

    def trouble(self, keys: Keys) -> tuple[Trouble, Keys] | None:
        """A crash or a hang that these lines cause, and as many of them as were read."""
        run = self.run(keys)
        if self._is_old(run) or not (trouble := self._repeated_trouble(keys)):
            return None
        # If it read every line, one more shows whether the last is to blame or the lack of more.
        if run.read == len(keys) and (
            re.search("EOF|NoSuchElement", trouble.evidence)
            or self.run((*keys, "n")).trouble != trouble
        ):
            self._blame_the_end(keys, trouble)
            return None
        if trouble == STALLED and 3 * self._usual_pause > self.seconds:
            raise too_slow(run, self.seconds)
        return trouble, keys[: run.read]

    def _attempt(self, keys: Keys, number: int) -> ProgramRun:
        runs = self._runs.setdefault(keys, [])
        while len(runs) <= number:
            wait = self.seconds if runs else self._wait
            # Once the end of input is known to hang it, little is gained by watching that again.
            hangs = self._at_end and self._at_end.kind == "Hang"
            ending = Limits(self._wait, MOST_OUTPUT // 25) if hangs else Limits(wait)
            runs.append(self._program.run(keys, Limits(wait), ending))
        return runs[number]

    def _is_old(self, run: ProgramRun) -> bool:
        """Whether it only met the end of its input, as badly as it is known to."""
        return run.read == len(run.keys) and run.trouble == self._at_end

    def _repeated_trouble(self, keys: Keys) -> Trouble | None:
        trouble = self._attempt(keys, 0).trouble
        again = trouble and self._attempt(keys, 1).trouble
        if trouble and trouble.kind == "Crash" and not again:
            raise erratic(*self._runs[keys][:2])
        return again

    def _blame_the_end(self, keys: Keys, trouble: Trouble) -> None:
        what = f"when the input ends (Ctrl-D, or Ctrl-Z and Enter on Windows), {trouble.evidence}"
        self._at_end = self._at_end or trouble
        self._endings.append(Finding(trouble.kind, what, (*keys, END_OF_INPUT)))
