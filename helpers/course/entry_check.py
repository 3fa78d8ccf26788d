"""`shiftlab check`: what a marker of the toxicity assignment would reject, with each fix."""

import ast
import csv
import logging
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from pypdf import PdfReader

from helpers.course import submissions
from helpers.course.submissions import GUESS, MIB, PREDICTIONS, find, read_text, some
from helpers.errors import InputError
from helpers.reading import read_table

ROWS, LABELS = 1000, ("negative", "positive")
PAGES, WORDS = (2, 3), (1000, 2000)
ABSOLUTE_PATH = re.compile(r"/[\w.]|~[/\\]|[A-Za-z]:[/\\]|\\\\[\w.-]+\\|file://")


def require_size(path: Path, mib: float, fix: str) -> None:
    size = path.stat().st_size
    if size == 0:
        raise InputError(f"{path.name} is empty. Write it again.")
    if size > mib * MIB:
        raise InputError(f"{path.name} is too large: {size:,} bytes, over {mib} MiB. {fix}")


def prediction_faults(path: Path) -> Iterator[str]:
    require_size(path, 1, "Keep only the index and the label.")
    lines = read_text(path).rstrip().splitlines() or [""]
    try:
        header, *body = csv.reader(lines)
    except csv.Error:
        raise InputError(f"{path.name} is not a CSV file. Write it again with to_csv.") from None
    if header != ["", "label"]:
        yield f"has the header {some([repr(lines[0])])}. Its first line must be ',label'."
    if header[:1] == ["0"]:
        body.insert(0, header)
    body = [row for row in body if row]
    if len(body) != ROWS:
        yield f"has a row count of {len(body):,}. Write all {ROWS:,} test rows."
    if odd := [repr(",".join(row)) for row in body if len(row) != 2]:
        yield f"has rows such as {some(odd[:1])}. Write an index, a comma and a label: 0,positive."
    pairs = [row for row in body if len(row) == 2]
    if not odd:
        yield from index_faults([index for index, _ in pairs])
    if unknown := sorted({repr(label) for _, label in pairs if label not in LABELS}):
        yield f"has unknown labels: {some(unknown)}. Write exactly 'positive' or 'negative'."


def index_faults(index: list[str]) -> Iterator[str]:
    wanted = [str(row) for row in range(len(index))]
    fix = f"Number the rows 0 to {ROWS - 1}, in the test file's order."
    if index == wanted:
        return
    if index == [str(row + 1) for row in range(len(index))]:
        yield f"has an index that counts from 1. {fix}"
    elif sorted(index) == sorted(wanted):
        yield "has its rows out of order. Sort them by their index."
    elif repeated := [repr(row) for row, count in Counter(index).items() if count > 1]:
        yield f"repeats the index {some(repeated)}. {fix}"
    else:
        row, found = next(pair for pair in zip(wanted, index) if pair[0] != pair[1])
        yield f"has the index {some([repr(found)])} where {row} should be. {fix}"


def guess_faults(path: Path) -> Iterator[str]:
    submissions.read_guess(path)
    yield from ()


def script_faults(path: Path) -> Iterator[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(path.read_bytes())
    except SyntaxError as error:
        yield f"does not parse: {error.msg} (line {error.lineno or 1}). Mend it as plain Python."
        return
    except ValueError, RecursionError, MemoryError:
        yield "does not parse. Save it as plain Python, in UTF-8."
        return
    if not tree.body:
        yield "is empty of code. Put in the code that writes your predictions and your guess."
    nodes = list(ast.walk(tree))
    # In folder + "/train.csv" and f"{folder}/train.csv" the slash does not start a path.
    tails = {n.right for n in nodes if isinstance(n, ast.BinOp) and isinstance(n.op, ast.Add)}
    tails |= {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values[1:]}
    texts = [n for n in nodes if isinstance(n, ast.Constant) and n not in tails]
    for node in sorted(texts, key=lambda node: node.lineno):
        if isinstance(node.value, str) and ABSOLUTE_PATH.match(node.value):
            where = f"{some(node.value.splitlines()[:1])} (line {node.lineno})"
            yield f"uses the absolute path {where}. Use a relative one: the file's name."
    modules = [alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    modules += [n.module or "" for n in nodes if isinstance(n, ast.ImportFrom)]
    from_kit = sorted({name for name in modules if name.split(".")[0] == "helpers"})
    if from_kit and not any(path.parent.glob("helpers*")):
        yield f"imports {some(from_kit)}, which a marker lacks. Copy in the code that you use."


def report_faults(path: Path) -> Iterator[str]:
    require_size(path, 11.4, "Save the figures at a lower resolution.")
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = PdfReader(path).pages
        text = " ".join(page.extract_text() for page in pages)
    except Exception:  # pypdf meets a damaged file with errors of every kind
        yield "cannot be opened. Export it again as a PDF, with no password."
        return
    words = sum(any(map(str.isalpha, token)) for token in text.split())
    for unit, count, (low, high) in (("page", len(pages), PAGES), ("word", words, WORDS)):
        if not low <= count <= high:
            length, fix = ("short", "Write more") if count < low else ("long", "Cut it")
            size = f"{count:,} {unit}{'s' * (count != 1)}"
            yield f"is too {length}: {size}. {fix}, to {low:,}–{high:,} {unit}s."


CHECKS = {
    PREDICTIONS: prediction_faults,
    GUESS: guess_faults,
    "solution.py": script_faults,
    "report.pdf": report_faults,
}


def faults(entry: Path) -> list[str]:
    """Everything that a marker would reject in this folder, each with its fix."""
    found = []
    for name, check in CHECKS.items():
        try:
            path = find(entry, name)
            if (place := path.relative_to(entry).as_posix()) != name:
                found.append(f"{name} is saved as {place}. Put it at the top, under that name.")
            found += [f"{name} {fault}" for fault in check(path)]
        except (InputError, OSError) as error:
            found.append(str(error))
    return found


def contest_faults(entry: Path, sample: Path) -> list[str]:
    """What `shiftlab contest grade` would reject, going by the handout's sample entry."""
    if not (sample / PREDICTIONS).is_file():
        raise InputError(f"{sample} has no {PREDICTIONS}. Give the handout's sample-entry folder.")
    labels = read_table(sample / PREDICTIONS).iloc[:, -1]
    classes = [str(label) for label in labels.unique()]
    with_guess = (sample / GUESS).exists()
    return submissions.read_entry(entry, classes, len(labels), with_guess=with_guess).faults


def run(entry: Path, sample: Path | None = None) -> int:
    if not entry.is_dir():
        raise InputError(f"{entry} is not a folder. Give the folder that holds {PREDICTIONS}.")
    found = contest_faults(entry, sample) if sample else faults(entry)
    print(f"{entry}: {len(found)} to mend." if found else f"{entry}: ready to hand in.")
    for fault in found:
        print(f"- {fault}")
    return 1 if found else 0
