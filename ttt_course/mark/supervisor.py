"""Running a job in a process of its own, with limits, and leaving nothing behind.

The worker logs each step before taking it. A step that passes a limit, or that ends the process,
is written down as lost, and the job starts again without it.
"""

import json
import os
import shutil
import subprocess
import sys
import threading
import time
import uuid
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil

from ..paths import PACKAGE
from ..strays import end_family, end_tagged
from .notebooks import Files

Loss = dict[str, str]  # Why a step was lost: in words, and as one of the reasons of a Report.

_MOST_MEMORY = 2 * 2**30
_LARGEST_COPIED = 20 * 2**20
_MOST_STARTS = 20
_TAG = "TTT_MARK"
_SETTINGS = {
    "MPLBACKEND": "agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONPATH": os.pathsep.join(
        [str(PACKAGE.parent), *filter(None, [os.environ.get("PYTHONPATH")])]
    ),
}


class Cancelled(Exception):
    """The teacher stopped the marking."""


def supervise(job: dict[str, Any], files: Files, stop: threading.Event) -> Any:
    """What the worker makes of the job, on a copy of the files; or None if it never finishes."""
    settled: dict[str, Any] = {}
    for _ in range(_MOST_STARTS):
        with TemporaryDirectory(prefix="ttt-mark-", ignore_cleanup_errors=True) as name:
            place = Path(name)
            (place / "lessons").mkdir()
            (place / "work").mkdir()
            _copy(files, place)
            (place / "job").write_text(json.dumps(job | {"settled": settled}))
            events, loss = _run_worker(place, stop)
        if "result" in events[-1]:
            return events[-1]["result"]
        settled |= {event["step"]: event["outcome"] for event in events if "outcome" in event}
        settled.setdefault(events[-1]["step"], loss)
    return None


def _copy(files: Files, into: Path) -> None:
    for name, path in files.items():
        with suppress(OSError):  # A file that is needed and missing shows up in the notes.
            (into / name).parent.mkdir(parents=True, exist_ok=True)
            if path.stat().st_size <= _LARGEST_COPIED:
                shutil.copyfile(path, into / name)


def _run_worker(place: Path, stop: threading.Event) -> tuple[list[dict[str, Any]], Loss]:
    """What the worker logged, and why it ended."""
    tag = uuid.uuid4().hex
    private = dict.fromkeys(["TMPDIR", "TEMP", "IPYTHONDIR"], str(place))
    (place / "log").touch()
    with (place / "errors").open("w") as errors:
        worker = psutil.Popen(
            [sys.executable, "-m", f"{__package__}.worker"],
            cwd=place,
            env=os.environ | _SETTINGS | private | {_TAG: tag},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=errors,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
    with worker:
        try:
            loss = _watch(worker, place / "log", stop)
        finally:
            if worker.poll() is None:
                end_family(worker.pid)
            end_tagged(_TAG, tag)
    if not (events := _events(place / "log")):
        why = (place / "errors").read_text(errors="replace").strip().rpartition("\n")[2]
        raise OSError(f"a process to mark in could not start: {why or loss['lost']}")
    return events, loss


def _watch(worker: psutil.Popen, log: Path, stop: threading.Event) -> Loss:
    """Time spent waiting for a core is not counted, so a busy machine gives the same marks."""
    logged, limit, spent, worked, looked = 0, 120.0, 0.0, 0.0, time.monotonic()
    while worker.poll() is None:
        if stop.wait(0.1):
            raise Cancelled
        try:
            family = [worker, *worker.children(recursive=True)]
            memory = sum(process.memory_info().rss for process in family)
            processor = sum(sum(process.cpu_times()[:4]) for process in family)
            is_asleep = all(process.status() != psutil.STATUS_RUNNING for process in family)
        except psutil.Error:
            continue
        waited, looked = time.monotonic() - looked, time.monotonic()
        # Some systems call a sleeping process running, so a tenth of the wait always counts.
        spent += max(processor - worked, min(waited, 0.2) * (1 if is_asleep else 0.1))
        worked = max(worked, processor)
        if (size := log.stat().st_size) != logged and (events := _events(log)):
            logged, limit, spent = size, events[-1].get("limit", limit), 0.0
        if memory > _MOST_MEMORY:
            words = f"was stopped for taking more than {_MOST_MEMORY // 2**30} GB of memory"
            return {"lost": words, "reason": "memory limit"}
        if spent > limit:
            return {"lost": f"was stopped after {limit:g} seconds", "reason": "time limit"}
    return {"lost": "ended Python, or crashed it", "reason": "exit"}


def _events(log: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in log.read_text().split("\n")[:-1]]
