"""What `python run.py` does. It runs before anything is installed, so it imports no package."""

import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from helpers.locations import KIT

USAGE = """\
python run.py                    open your copy of the course, in my-course/
python run.py teach              open a solved copy for presenting, in my-teaching/
python run.py test [ARGS ...]    run every check; ARGS go to pytest
python run.py refresh [NN ...]   re-execute the master notebooks in place"""

VENV = KIT / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")

Command = Sequence[str | Path]


def main(arguments: Sequence[str]) -> int:
    match arguments:
        case []:
            return install(".") or run([SCRIPTS / "shiftlab", "start", "my-course", "--open"])
        case ["teach"]:
            return install(".") or run([SCRIPTS / "shiftlab", "teach"])
        case ["refresh", *numbers]:
            return install(".") or run([PYTHON, "-m", "helpers.course.refresh", *numbers])
        case ["test", *options]:
            return install(".[test]") or test(options)
    print(USAGE)
    return 0 if arguments[0] in ("-h", "--help") else 2


def install(requirement: str) -> int:
    """Bring .venv up to date, unless it was last made from the same lists in the same place."""
    lists = [(KIT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    state = sha256(b"".join([*lists, bytes(KIT)])).hexdigest()
    stamp = VENV / "shiftlab-installed.txt"
    installed = stamp.read_text(encoding="utf-8").split() if stamp.exists() else []
    if PYTHON.exists() and installed in ([state, requirement], [state, ".[test]"]):
        return 0

    print("Installing the course's packages in .venv. The first time takes minutes.", flush=True)
    usable = PYTHON.exists() and any(SCRIPTS.glob(f"pip3.{sys.version_info.minor}*"))
    steps: list[Command] = [] if usable else [[sys.executable, "-m", "venv", "--clear", VENV]]
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    steps.append([PYTHON, *pip, "-c", "constraints.txt", "-e", requirement])
    if any(run(step) for step in steps):
        print("The installation did not finish. Run the same command to resume.", file=sys.stderr)
        return 1
    stamp.write_text(f"{state} {requirement}\n", encoding="utf-8")
    return 0


def test(options: Sequence[str]) -> int:
    # The masters were executed on Linux. Elsewhere the last digits may differ.
    nbval = "--nbval" if sys.platform == "linux" else "--nbval-lax"
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["pytest", nbval, "-n", "2", "--dist", "loadscope", *options],
    ]
    failed = []
    for check in checks:
        print("$", *check, flush=True)
        # Two workers that each start a thread per core would fight over the cores.
        if run([PYTHON, "-m", *check], OMP_NUM_THREADS="1"):
            failed.append(" ".join(check))
    for name in failed:
        print(f"Failed: {name}", file=sys.stderr)
    return int(bool(failed))


def run(command: Command, **variables: str) -> int:
    # Ctrl-C reaches the child too, and JupyterLab asks before it stops: leave the choice to it.
    previous = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(command, cwd=KIT, env=os.environ | variables)
    finally:
        signal.signal(signal.SIGINT, previous)
