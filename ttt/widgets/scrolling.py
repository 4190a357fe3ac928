"""JupyterLab scrolls down to each input() box, but not to what is printed after the last one."""

from ..stopping import running_shell

# A used box lingers. As it goes the focus moves, which can move the page, so wait for that.
_SCRIPT = """
if (typeof element !== "undefined") queueMicrotask(async () => {
    const output = element.closest(".jp-OutputArea");
    if (!output) return;
    do await new Promise(resolve => setTimeout(resolve, 100));
    while (output.querySelector(".jp-OutputArea-stdin-hiding"));
    output.style.scrollMarginBottom = "6em";
    output.scrollIntoView({block: "end"});
});
"""


def show_the_last_line() -> None:
    if running_shell():
        from IPython.display import display

        script = {"application/javascript": _SCRIPT}
        handle = display(script, raw=True, display_id=True)  # type: ignore[no-untyped-call]
        handle.update({"text/plain": ""}, raw=True)  # If saved, it would scroll on every opening.
