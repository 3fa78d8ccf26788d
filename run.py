"""Start here: `python run.py` installs the course and opens it. Also: teach, test, refresh."""

import sys

# Any Python must be able to read this file, so the rest is imported after the check.
if sys.version_info < (3, 15):  # noqa: UP036
    sys.exit("shiftlab needs Python 3.15 or newer, and this is " + sys.version.split()[0] + ".")

from helpers.course.runner import main

sys.exit(main(sys.argv[1:]))
