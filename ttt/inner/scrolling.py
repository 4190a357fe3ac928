"""JupyterLab scrolls down to each input() box, but not to what is printed after the last one."""

from .shell import running_shell

_SCRIPT = """
if (typeof element !== "undefined") queueMicrotask(() => {
    const output = element.closest(".jp-OutputArea");
    setTimeout(() => output?.lastElementChild?.scrollIntoView({block: "center"}), 200);
});
"""


def show_the_last_line() -> None:
    if running_shell():
        from IPython.display import display

        script = {"application/javascript": _SCRIPT}
        handle = display(script, raw=True, display_id=True)  # type: ignore[no-untyped-call]
        handle.update({"text/plain": ""}, raw=True)  # If saved, it would scroll on every opening.
