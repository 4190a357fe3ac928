"""The build hook, which packs the hand-out in place of whatever is in notebooks/."""

import os
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class PackLessons(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._staging = TemporaryDirectory()
        if version == "editable":
            return  # It reads the clone's own lessons each time.
        sys.path.insert(0, self.root)  # A hook is loaded as a file, and not from its package.
        from ttt_course.handout.files import handout

        files = handout(None, answers=True, warn=_warn)
        inside = "ttt_course/notebooks" if self.target_name == "wheel" else "notebooks"
        for name, content in files.items():
            staged = Path(self._staging.name, name)
            staged.parent.mkdir(parents=True, exist_ok=True)
            staged.write_bytes(content)
            build_data["force_include"][str(staged)] = f"{inside}/{name}"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._staging.cleanup()


def _warn(message: str) -> None:
    """pip hides what a successful build prints, so write to the terminal itself as well."""
    print(message, file=sys.stderr)
    if not sys.stderr.isatty():
        with suppress(OSError), open("CON" if os.name == "nt" else "/dev/tty", "w") as terminal:
            print(f"\n{message}", file=terminal)
