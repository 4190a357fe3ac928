"""Run lessons and save their outputs: python tools/refresh_lessons.py [NOTEBOOK...]

This is for the repository's own copies, and rewrites them in place.
"""

import base64
import io
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from PIL import Image

from tests.support.helpers import LESSONS


def smaller(png):
    """The pictures use few colours, so a palette cuts their size by two thirds."""
    image, saved = Image.open(io.BytesIO(base64.b64decode(png))), io.BytesIO()
    image.convert("RGB").quantize(128, dither=Image.Dither.NONE).save(saved, "png", optimize=True)
    return base64.b64encode(saved.getvalue()).decode()


def refresh(path):
    notebook = nbformat.read(path, as_version=4)
    options = {"record_timing": False, "store_widget_state": False, "coalesce_streams": True}
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}, **options).execute()
    for cell in notebook.cells:
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            # With no kernel a saved widget shows as an error. Its plain text says what to do.
            data.pop("application/vnd.jupyter.widget-view+json", None)
            if "image/png" in data:
                data["image/png"] = smaller(data["image/png"])
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for lesson in list(map(Path, sys.argv[1:])) or LESSONS:
        began = time.perf_counter()
        refresh(lesson)
        print(
            f"{lesson.name}: {time.perf_counter() - began:.1f} s, {lesson.stat().st_size:,} bytes"
        )
