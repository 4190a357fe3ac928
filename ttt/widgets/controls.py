"""What every widget shares: a panel, a text box, a status line and names for screen readers.

page.js is their other half, in the browser.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from html import escape
from importlib.resources import files
from typing import Any, TypeVar
from urllib.parse import quote

import ipywidgets as widgets

Part = TypeVar("Part", bound=widgets.DOMWidget)
_FIT_LABEL = {"description_width": "initial"}

# The menus' own arrow is black in every theme. This one is the colour of the text.
_STYLE = """
.ttt-panel:focus { outline: none; }
.ttt-panel .ttt-status .widget-html-content { line-height: 1.4; }
.ttt-panel .widget-dropdown > select {
  background-image: linear-gradient(45deg, transparent 50%, currentColor 50%),
    linear-gradient(135deg, currentColor 50%, transparent 50%);
  background-size: 5px 5px;
  background-position: right 12px center, right 7px center;
}"""
# An HTML widget does not run <script>, but it does run a handler.
_SCRIPT = files("ttt.widgets").joinpath("page.js").read_text("utf-8")
_PAGE = f'<style onload="{escape(_SCRIPT)}">{_STYLE}</style>'


def pause(player: widgets.Play) -> None:
    # ipywidgets 7 has the second name.
    player.set_trait("playing" if player.has_trait("playing") else "_playing", False)


class Panel(widgets.VBox):  # type: ignore[misc]
    """The outermost box of a widget. Keys pressed inside it do not change the notebook.

    It adds two hidden children, so put parts that come and go in a box of their own.
    """

    def __init__(self, children: Sequence[widgets.Widget], what: str, **options: Any) -> None:
        self._what = what
        post = widgets.Text("[]", layout={"display": "none"}).add_class("ttt-post")
        post.observe(self._deliver, "value")
        page = widgets.HTML(_PAGE, layout={"display": "none"})
        # Starting the count at 0 asks the browser to keep it.
        super().__init__([*children, post, page], _view_count=0, **options)
        self.add_class("ttt-panel")
        self.observe(self._on_views, "_view_count")

    def __repr__(self) -> str:
        return f"{self._what} appears here when you run this cell in JupyterLab."

    def on_gone(self) -> None:
        """Called when the last view goes, as when the cell is run again. Stops any Play inside.

        The panel stays usable, because a variable may hold it and show it again.
        """
        for part in _parts_of(self):
            if isinstance(part, widgets.Play):
                pause(part)

    def close(self) -> None:
        """Close every widget inside as well. Each would otherwise live as long as the kernel."""
        if self.comm is not None:
            self.on_gone()
            parts = list(_parts_of(self))
            super().close()
            for part in parts:
                part.close()

    def _on_views(self, change: Any) -> None:
        if change.new == 0:
            self.on_gone()

    def _deliver(self, change: Any) -> None:
        boxes = {part.model_id: part for part in _parts_of(self) if isinstance(part, TextBox)}
        delivered = json.loads(change.old)
        for entry in json.loads(change.new):
            _, box, text = entry
            if entry not in delivered:
                boxes[box].enter(text)


def _parts_of(widget: widgets.Widget) -> Iterator[widgets.Widget]:
    """Every widget inside this one. Layouts and styles are widgets too."""
    extras = [getattr(widget, name) for name in ("layout", "style") if widget.has_trait(name)]
    for part in [*getattr(widget, "children", ()), *filter(None, extras)]:
        yield part
        yield from _parts_of(part)


class TextBox(widgets.Text):  # type: ignore[misc]
    """A box inside a Panel. Enter calls on_enter with what was in it at that moment.

    With `clears`, Enter also empties it at once, even while the kernel is busy.
    """

    def __init__(
        self, on_enter: Callable[[str], None], clears: bool = False, **options: Any
    ) -> None:
        super().__init__(style=_FIT_LABEL, **options)
        self._on_enter, self._clears = on_enter, clears
        self.add_class("ttt-box").add_class(f"ttt-box-{self.model_id}")
        if clears:
            self.add_class("ttt-clears")
        self.on_msg(self._on_message)

    def enter(self, text: str) -> None:
        if not self._clears:
            self.set_state({"value": text})  # As if it had come from the browser, as it soon will.
        self._on_enter(text)

    def _on_message(self, _box: object, content: dict[str, object], _buffers: object) -> None:
        if content.get("event") == "submit":  # This comes only where page.js is not running.
            text = self.value
            if self._clears:
                self.set_trait("value", "")
            self._on_enter(text)


def button(text: str, on_click: Callable[[], object], **layout: str) -> widgets.Button:
    made = widgets.Button(description=text, layout=layout)
    made.on_click(lambda _: on_click())
    return made


def menu(
    name: str, options: Any, value: Any, on_choice: Callable[[], None], width: str, **more: Any
) -> widgets.Dropdown:
    layout = {"width": width}
    made = widgets.Dropdown(options=options, value=value, layout=layout, style=_FIT_LABEL, **more)
    made.observe(lambda _: on_choice(), "value")
    return named(made, name)


def status_line(min_height: str, max_width: str) -> widgets.HTML:
    """Text that a screen reader announces when it changes. It is HTML, so escape what was typed."""
    layout = {"min_height": min_height, "max_width": max_width}
    return widgets.HTML(layout=layout).add_class("ttt-status")


def named(part: Part, name: str) -> Part:
    """Give a part of a Panel the name that a screen reader says, or a new one. Returns the part.

    It may be a picture, a button, a menu, a slider, a text box or a box of other parts.
    """
    set_order(part, "ttt-name-", quote(name))
    return part


def set_order(part: widgets.DOMWidget, prefix: str, order: str | None) -> None:
    """Tell page.js something, as the part's one class with this prefix. None takes it back."""
    classes = part.get_state("_dom_classes")["_dom_classes"]
    others = [name for name in classes if not name.startswith(prefix)]
    part.set_trait("_dom_classes", others if order is None else [*others, prefix + order])
