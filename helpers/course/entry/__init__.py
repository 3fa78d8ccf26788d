"""Write the four things that an entrant hands in, from their own notebook."""

from hashlib import sha256
from pathlib import Path

from IPython import get_ipython

from helpers.course import entry_check, masters
from helpers.course.entry import report, script
from helpers.course.entry.cells import RUN_AGAIN, require_fresh, section
from helpers.course.entry.official_files import lay_out_files
from helpers.course.outputs import write_files
from helpers.course.submissions import GUESS, PREDICTIONS
from helpers.errors import InputError

__all__ = ["lay_out_files", "write_entry"]


def write_entry(notebook: str | Path) -> None:
    """Write `entry/` beside the saved notebook that calls this, or say what to do first."""
    path = Path(notebook)
    try:
        files = _entry_files(path)
        rescued = _changed_by_hand(path.parent / "entry")
        write_files(path.parent, {f"entry/{name}": files[name] for name in files} | rescued)
    except (InputError, OSError) as error:
        print(f"No entry was written. {error}")
        return
    for name in rescued:
        print(f"You had changed a file in entry/ by hand. Your version is now {name}.")
    print(f"Wrote {', '.join(files)}.")
    print("They come from the notebook as last saved: after any edit, save and run this again.")
    entry_check.run(path.parent / "entry")


def _entry_files(path: Path) -> dict[str, str | bytes]:
    shell = get_ipython()
    if shell is None:
        raise InputError("Call write_entry from a cell of the notebook, in Jupyter.")
    try:
        cells = masters.read(path)["cells"]
    except OSError, ValueError, KeyError:
        raise InputError(f"There is no notebook {path}. Give this notebook's file name.") from None
    pipeline, write_up = section(cells, "pipeline"), section(cells, "report")
    require_fresh(cells, pipeline, shell)
    solution = script.from_cells(pipeline)
    for name in (PREDICTIONS, GUESS):
        if not (script.names_file(solution, name) and Path(name).is_file()):
            raise InputError(f"Your pipeline does not write {name} yet. Add that. {RUN_AGAIN}")
    return {
        PREDICTIONS: Path(PREDICTIONS).read_bytes(),
        GUESS: Path(GUESS).read_bytes(),
        "solution.py": solution,
        "report.pdf": report.from_cells(write_up, shell),
    }


def _changed_by_hand(entry: Path) -> dict[str, bytes]:
    """A script or report that this module did not write as it stands, under a name to keep it."""
    rescued = {}
    for name, is_ours in (("solution.py", script.is_ours), ("report.pdf", report.is_ours)):
        if (entry / name).is_file() and not is_ours(content := (entry / name).read_bytes()):
            rescued[f"edited-{sha256(content).hexdigest()[:6]}-{name}"] = content
    return rescued
