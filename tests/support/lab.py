"""A real JupyterLab and Notebook 7 on this computer, and a notebook open in Chromium."""

import os
import secrets
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

expect.set_options(timeout=60_000)

CURRENT = "window.jupyterapp.shell.currentWidget"


@contextmanager
def running_lab(folder, settings):
    """Serve a folder with throw-away settings. Yields a function from a notebook to its address,
    in JupyterLab or, with app="notebook", in Notebook 7.
    """
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex()
    flags = [
        *("--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"),
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    places = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | {"JUPYTER_TOKEN": token} | {p: str(settings / p) for p in places}
    # Left unanswered, the question about news covers a corner of the page.
    answers = settings / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/apputils-extension"
    answers.mkdir(parents=True, exist_ok=True)
    (answers / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
    log = settings / "lab.log"
    with log.open("w") as output:
        server = subprocess.Popen(
            [sys.executable, "-m", "jupyterlab", *flags],
            cwd=folder,
            env=environment,
            stdout=output,
            stderr=output,
        )
    try:
        deadline = time.monotonic() + 120
        while "is running at" not in log.read_text():
            assert server.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)

        def address(name, app="lab"):
            route = {"lab": f"lab/workspaces/{secrets.token_hex(4)}/tree", "notebook": "notebooks"}
            return f"http://127.0.0.1:{port}/{route[app]}/{name}?token={token}"

        yield address
    finally:
        server.terminate()
        server.wait(60)


def write_notebook(path, sources):
    """A source that starts with "# " becomes a Markdown cell, and any other a code cell."""
    cells = [(new_markdown_cell if s.startswith("# ") else new_code_cell)(s) for s in sources]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


class Notebook:
    def __init__(self, page, address):
        self.page = page
        page.goto(address)
        self.wait_until_idle()
        # A request sent just as the kernel connects can go unanswered, so knock until one is not.
        knock = f"""() => Promise.race([
            {CURRENT}.sessionContext.session.kernel
                .requestExecute({{code: '', silent: true}}).done.then(() => true),
            new Promise(resolve => setTimeout(resolve, 3000)),
        ])"""
        assert any(page.evaluate(knock) for _ in range(20))

    def wait_until_idle(self):
        self.page.wait_for_function(
            f"""() => {{
                const kernel = window.jupyterapp && {CURRENT}?.sessionContext?.session?.kernel;
                return kernel?.status === 'idle' && kernel.connectionStatus === 'connected';
            }}""",
            timeout=120_000,
        )

    def command(self, name, **arguments):
        """Start a command without waiting, since a cell may be waiting for input."""
        script = "([name, args]) => { window.jupyterapp.commands.execute(name, args); }"
        self.page.evaluate(script, [name, arguments])

    def cells(self):
        return self.page.evaluate(f"{CURRENT}.model.toJSON().cells")

    def sources(self):
        """Each cell's type and text: what a stray key must not change."""
        return [(cell["cell_type"], cell["source"]) for cell in self.cells()]

    def close(self):
        self.page.evaluate(f"{CURRENT}.sessionContext.shutdown()")
        self.page.context.close()

    def select(self, text, replacement=None):
        """Bring the first code cell that has this text into view, and perhaps edit it."""
        cells = self.cells()
        index = next(
            n for n, c in enumerate(cells) if c["cell_type"] == "code" and text in c["source"]
        )
        source = cells[index]["source"].replace(text, replacement or text)
        self.page.evaluate(
            f"""async ([index, source]) => {{
                const notebook = {CURRENT}.content;
                notebook.activeCellIndex = index;
                const model = notebook.activeCell.model.sharedModel;
                if (model.getSource() !== source) model.setSource(source);
                await notebook.scrollToItem(index, 'start');
            }}""",
            [index, source],
        )
        return self.page.locator(f'.jp-Cell[data-windowed-list-index="{index}"]')

    def run(self, text, replacement=None):
        cell = self.select(text, replacement)
        self.command("notebook:run-cell")
        return cell
