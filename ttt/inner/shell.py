"""Finding IPython's shell without importing IPython, which a console game has no need of."""

import sys
from typing import Any


def running_shell() -> Any:
    """The shell that is running this code, or None in plain Python."""
    return getattr(sys.modules.get("IPython"), "get_ipython", lambda: None)()
