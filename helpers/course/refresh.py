"""Re-execute masters in place: `python run.py refresh [NN ...]`."""

import re
import sys
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from time import perf_counter

import nbformat
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from helpers.course import masters
from helpers.locations import KIT

WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def execute(notebook: NotebookNode, folder: Path) -> dict[int, float]:
    """Run a notebook in a folder, and return the seconds that each code cell took."""
    started, seconds = {}, {}

    def start(cell_index: int, **_: object) -> None:
        started[cell_index] = perf_counter()

    def stop(cell_index: int, **_: object) -> None:
        seconds[cell_index] = perf_counter() - started[cell_index]

    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": folder}},
        record_timing=False,
        timeout=300,  # seconds for a cell, so that a kernel which stops answering is an error
        extra_arguments=["--IPKernelApp.log_level=CRITICAL"],
        on_cell_execute=start,
        on_cell_executed=stop,
    ).execute()
    return seconds


def last_state(text: str) -> str:
    """What a terminal shows in the end, when a progress bar has redrawn its line."""
    return re.sub(r".*\r(?=[^\n])", "", text)  # the same rule as nbval's


def tidy(notebook: NotebookNode) -> None:
    """Drop what differs from one run or machine to the next."""
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(METADATA)
    notebook.nbformat_minor = 5
    seen: Counter[str] = Counter()
    for cell in notebook.cells:
        seen[cell.source] += 1
        cell.id = sha256(f"{seen[cell.source]} {cell.source}".encode()).hexdigest()[:12]
        for key in ("execution", "collapsed", "scrolled", "trusted"):
            cell.metadata.pop(key, None)
        if cell.cell_type == "code":
            cell.outputs = tidy_outputs(cell.outputs)


def tidy_outputs(outputs: list[NotebookNode]) -> list[NotebookNode]:
    kept: list[NotebookNode] = []
    for output in outputs:
        if "name" in output and kept and kept[-1].get("name") == output.name:
            kept[-1].text += output.text
        else:
            kept.append(output)
    for output in kept:
        if output.output_type == "stream":
            output.text = last_state(output.text).replace(str(KIT), "..")
    return kept


def still_sliders(notebook: NotebookNode) -> None:
    """Replace each widget by what it first shows, as a widget is dead without its kernel."""
    saved = notebook.metadata.get("widgets", {}).get("application/vnd.jupyter.widget-state+json")

    def shown(model: str) -> list[NotebookNode]:
        state = saved["state"][model.removeprefix("IPY_MODEL_")]["state"]
        inside = [output for child in state.get("children", []) for output in shown(child)]
        return nbformat.from_dict(state.get("outputs", [])) + inside

    def still(output: NotebookNode) -> list[NotebookNode]:
        widget = output.get("data", {}).get(WIDGET)
        return shown(widget["model_id"]) if widget else [output]

    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [each for output in cell.outputs for each in still(output)]


def figures(notebook: NotebookNode) -> list[str]:
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    return [output.data["image/png"] for output in outputs if "image/png" in output.get("data", {})]


def refresh(path: Path, again: bool = True) -> str:
    """Execute a master and save it, and return a line on how long it took."""
    notebook = nbformat.read(path, as_version=4)
    saved_figures = figures(notebook)
    seconds = execute(notebook, path.parent)
    still_sliders(notebook)
    tidy(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    # A lesson with a report builds it from its own saved file, which has only now got its figures.
    has_report = any("report" in masters.tags(cell) for cell in notebook.cells)
    if again and has_report and figures(notebook) != saved_figures:
        return refresh(path, again=False)
    line = f"{path.stem}: {sum(seconds.values()):.1f} s, {path.stat().st_size / 1000:.0f} KB"
    if seconds:
        slowest = max(seconds, key=seconds.__getitem__)
        opening = notebook.cells[slowest].source.splitlines()[0][:60]
        line += f"; slowest is cell {slowest + 1}, {seconds[slowest]:.1f} s: {opening}"
    return line


def main(numbers: Sequence[str]) -> int:
    wanted = {number.zfill(2) for number in numbers}
    if unknown := wanted - {path.name[:2] for path in masters.lessons()}:
        print(f"There is no lesson {', '.join(sorted(unknown))}.", file=sys.stderr)
        return 1
    failed = False
    for path in masters.lessons():
        if not wanted or path.name[:2] in wanted:
            try:
                print(refresh(path), flush=True)
            except CellExecutionError as error:
                print(f"{path.stem} failed, and its file is unchanged.\n{error}", file=sys.stderr)
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
