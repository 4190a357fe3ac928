"""python -m ttt"""

import sys
from importlib.util import find_spec

from .console import play_console

if __name__ == "__main__":
    if find_spec("ttt_course"):
        from ttt_course.cli import main

        sys.exit(main())
    if sys.argv[1:]:
        sys.exit("Flags and commands need the package ttt_course, which is not installed.")
    play_console()
