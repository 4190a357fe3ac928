"""The steps of a search as a file for a lecture: a 16:9 page or frame for each."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from textwrap import fill

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image

from ..errors import BadValue, TooLarge, excerpt
from .narration import sentence
from .step_pictures import StepPictures
from .steps import Replay

_MOST_STEPS = 300
_SLIDE = (12.8, 7.2)  # Inches.


def save_steps(replay: Replay, path: Path) -> None:
    if (kind := path.suffix.lower()) not in (".pdf", ".gif"):
        raise BadValue(f"The file's name ends in .pdf or .gif, and {excerpt(path.name)} does not.")
    if len(replay.steps) > _MOST_STEPS:
        cause = f"This search has {len(replay.steps):,} steps, and a file holds {_MOST_STEPS}."
        raise TooLarge(cause, "Try a position nearer the end, or a smaller depth.")
    file = BytesIO()  # An older file stays as it is, until the new one is whole.
    if kind == ".pdf":
        with PdfPages(file) as pages:
            for slide in _slides(replay):
                pages.savefig(slide, bbox_inches=slide.bbox_inches)
    else:
        frames = map(_frame, _slides(replay))
        next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=3000, loop=0)
    path.write_bytes(file.getvalue())


def _slides(replay: Replay) -> Iterator[Figure]:
    pictures = StepPictures(replay)
    for number, step in enumerate(replay.steps):
        slide = Figure(figsize=_SLIDE, facecolor="white")
        words = fill(sentence(step, replay), 84)
        slide.text(0.03, 0.96, words, size=19, va="top", color="black", parse_math=False)
        count = f"Step {number} of {len(replay.steps) - 1} · nodes visited: {step.visited}"
        slide.text(0.03, 0.025, count, size=13, color="#555555")
        pictures.paint(slide.add_axes((0.02, 0.07, 0.96, 0.71)), step)
        yield slide


def _frame(slide: Figure) -> Image.Image:
    image = BytesIO()
    slide.savefig(image, format="png", dpi=100, bbox_inches=slide.bbox_inches)
    return Image.open(image).convert("RGB").quantize()
