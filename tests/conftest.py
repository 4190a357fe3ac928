import os
import secrets
import shutil
import signal

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A shell starts a background job with Ctrl-C ignored, and the job's own children inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The tests start Python many hundreds of times. Spare each one compiling the kit, and starting
# threads for linear algebra that it never does.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ["OPENBLAS_NUM_THREADS"] = "1"


@pytest.fixture
def pyplot():
    """Pyplot with no window. MPLBACKEND would do the same, but reach the lessons' kernels too."""
    from matplotlib import pyplot

    pyplot.switch_backend("agg")
    yield pyplot
    pyplot.close("all")


@pytest.fixture(scope="module")
def jupyter(tmp_path_factory):
    """A folder, a function from a notebook in it to its address, and a browser."""
    from playwright.sync_api import sync_playwright

    from tests.support.lab import running_lab

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("Chromium is not on the PATH")
    folder = tmp_path_factory.mktemp("notebooks")
    with running_lab(folder, tmp_path_factory.mktemp("lab")) as address, sync_playwright() as tool:
        browser = tool.chromium.launch(executable_path=chromium)
        yield folder, address, browser
        browser.close()


@pytest.fixture
def open_notebook(jupyter):
    """open_notebook(*cells) or open_notebook(path=...) gives a lab.Notebook on a laptop's screen.

    app="notebook" opens it in Notebook 7. A path is relative to the folder of `jupyter`.
    """
    from tests.support.lab import Notebook, write_notebook

    folder, address, browser = jupyter
    opened = []

    def open_notebook(*cells, path=None, app="lab"):
        if path is None:
            path = f"{secrets.token_hex(4)}.ipynb"
            write_notebook(folder / path, cells)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        opened.append(Notebook(page, address(path, app)))
        return opened[-1]

    yield open_notebook
    for notebook in opened:
        notebook.close()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb" or item.get_closest_marker("end_to_end"):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """Where everything is meant to be installed, a skip would hide a broken set-up."""
    report = yield
    if report.skipped and os.environ.get("TTT_NO_SKIPS"):
        report.outcome, report.longrepr = "failed", f"TTT_NO_SKIPS is set: {report.longrepr}"
    return report
