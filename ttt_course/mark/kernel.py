"""Running cells in a real kernel, within limits, and leaving nothing behind.

A step that takes too long is interrupted, as by the Stop button. If that fails, or the kernel
dies, all starts again without that step.
"""

import asyncio
import json
import os
import re
import threading
import time
from pathlib import Path
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryFile
from textwrap import shorten
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import DeadKernelError
from nbformat import NotebookNode

from ..downloads.submissions import Files
from ..errors import Refusal
from ..paths import PACKAGE, copy_files, scratch
from ..strays import SETTINGS, end_family, end_tagged, usage

Event = dict[str, Any]  # At a step: an "error", a reason why it "stopped", or the examiner's word.
Steps = dict[str, str]  # Code to run, by names such as "cell 3".

STOP = threading.Event()  # The marking is being given up.
_MOST_MEMORY, _MOST_STARTS, _MOST_LONG_WAITS = 2 * 2**30, 20, 4
_LEAST_FOR_OURS, _LONGEST_SOCKET_PATH = 10, 90  # Seconds for a step of our own, and bytes.


def run(steps: Steps, job: dict[str, Any], students: Files, teachers: Files) -> list[Event]:
    """The steps' events, on a copy of the files. If it raises, the marker itself has failed."""
    lost: dict[str, list[Event]] = {}
    for _ in range(_MOST_STARTS):
        with scratch() as ours, scratch() as theirs:
            places = {"teacher": Path(ours, "lessons"), "student": Path(theirs, "work")}
            copy_files(teachers, places["teacher"])
            copy_files(students, places["student"])
            Path(ours, "job").write_text(json.dumps(job | places, default=str))
            kernel = _Kernel(ours, theirs, job["seconds"])
            if asyncio.run(kernel.run(steps, lost)):
                return kernel.events
    why = "was not reached, since the kernel kept having to be ended"
    return kernel.events + [{"step": name, "stopped": why} for name in job["answers"]]


class _Kernel:
    def __init__(self, ours: str, theirs: str, seconds: float) -> None:
        self._ours, self._theirs, self._seconds, self._stops = ours, theirs, seconds, 0
        self.events: list[Event] = []
        self._error: dict[str, Any] = {}  # The latest step's.
        # Private sockets where there can be. With no folders of kernels, it runs our own Python.
        is_ipc = os.name == "posix" and len(os.fsencode(ours)) < _LONGEST_SOCKET_PATH
        self._manager: Any = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            connection_file=os.path.join(ours, "kernel.json"),
            transport="ipc" if is_ipc else "tcp",
        )
        self._client = NotebookClient(NotebookNode(), self._manager, allow_errors=True)
        self._client.on_cell_error = lambda **on: self._error.update(on["execute_reply"]["content"])

    async def run(self, steps: Steps, lost: dict[str, list[Event]]) -> bool:
        """False if a step ended the kernel, and has been added to those that are lost."""
        try:
            with Path(self._ours, "log").open("w+") as self._log:
                await self._start()
                for step, code in steps.items():
                    if step in lost:
                        self.events += lost[step]
                    elif why := await self._take(step, code):
                        own = [event for event in self.events if event["step"] == step]
                        lost[step] = [*own, {"step": step, "stopped": why}]
                        return False
            return True
        finally:
            if self._manager.has_kernel:
                end_family(self._manager.provisioner.pid)
                await self._manager.shutdown_kernel(now=True)
            end_tagged("TTT_MARK", self._ours)
            if self._client.kc:
                self._client.kc.stop_channels()

    async def _start(self) -> None:
        path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        env = os.environ | SETTINGS | dict.fromkeys(["TMPDIR", "TEMP", "TMP"], self._theirs)
        env |= {"IPYTHONDIR": self._ours, "PYTHONPATH": path, "TTT_MARK": self._ours}
        streams = {"stdin": PIPE, "stdout": DEVNULL, "stderr": DEVNULL}
        self._client.extra_arguments = ["--IPKernelApp.capture_fd_output=False"]
        try:
            await self._client.async_start_new_kernel(cwd=self._ours, env=env, **streams)
            await self._client.async_start_new_kernel_client()
            await self._execute(f"%load_ext {__package__}.examiner", is_a_cell=False)
        except RuntimeError as error:
            self._error = {"evalue": error}
        if self._error:
            raise Refusal(f"a kernel could not start: {self._error['evalue']}")

    async def _execute(self, code: str, is_a_cell: bool) -> None:
        self._error = {}
        self._client.nb.cells = [cell := NotebookNode(cell_type="code", source=code, metadata={})]
        await self._client.async_execute_cell(cell, 0, store_history=is_a_cell)

    async def _take(self, step: str, code: str) -> str:
        """Returns why the kernel cannot go on, if it cannot."""
        running = asyncio.ensure_future(self._execute(code, step.startswith("cell ")))
        try:
            return await self._watch(step, running)
        except DeadKernelError:
            return "ended Python, or crashed it"
        finally:
            running.cancel()
            await asyncio.gather(running, return_exceptions=True)

    async def _watch(self, step: str, running: "asyncio.Future[None]") -> str:
        is_ours = "cell " not in step
        usual = self._seconds * (2 if self._stops < _MOST_LONG_WAITS else 0.5)
        limit = usual = max(usual, _LEAST_FOR_OURS * is_ours)
        pid, stopped, unfinished = self._manager.provisioner.pid, "", ""
        spent, before, looked = 0.0, usage(pid), time.monotonic()
        while not running.done():
            await asyncio.wait([running], timeout=0.1)
            if STOP.is_set():
                raise InterruptedError
            with TemporaryFile(dir=self._ours) as probe:  # On a full disk, right code fails too.
                probe.write(bytes(2**16))
            # Waiting for a core barely counts, so that a busy machine gives the same marks.
            # Some systems call a sleeping process running, so a tenth of the wait always does.
            now, waited, looked = usage(pid), time.monotonic() - looked, time.monotonic()
            spent += max(now.seconds - before.seconds, waited * (0.1 if now.is_running else 1))
            before = now
            *lines, unfinished = (unfinished + self._log.read()).split("\n")
            for event in map(json.loads, lines):
                self.events.append(event | {"step": step})
                if "limit" in event:  # A check, which is timed apart, has begun or ended.
                    limit, spent, stopped = event["limit"] or usual, 0, ""
            if now.memory > _MOST_MEMORY:
                return f"was stopped for taking more than {_MOST_MEMORY // 2**30} GB of memory"
            if spent > limit and not running.done():
                if stopped:
                    return stopped
                limit, spent, stopped = usual, 0, f"was stopped after {limit:g} seconds"
                await self._manager.interrupt_kernel()
        running.result()
        self._stops += bool(stopped)
        if stopped or self._error.get("ename") == "StdinNotImplementedError":
            self.events.append({"step": step, "stopped": stopped or "waited for typing"})
        elif self._error:
            words = re.sub(r"\d+\.py, ", "", self._error["evalue"])  # Its own name for the cell.
            error = f"raised {self._error['ename']} ({shorten(words, 100)})".removesuffix(" ()")
            self.events.append({"step": step, "stopped" if is_ours else "error": error})
        return ""
