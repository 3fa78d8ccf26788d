"""Read a CSV file as people really save it. pandas parses; this decides what it is given."""

import csv
import io
import re
import warnings
import zlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
import pandas as pd
from pandas.io.common import get_handle

from helpers.errors import InputError
from helpers.tables.cells import GAPS, as_numbers, find
from helpers.tables.layout import Layout, find_layout

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 10_000_000, 20_000, 200_000_000
PLAIN_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,14}")
SPREADSHEETS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .ods and .xls files begin


def read_table(path: str | Path, *, target: str | None = None) -> pd.DataFrame:
    """The table in a CSV file. Its labels, in `target` or "label" or "target", stay as given."""
    try:
        with get_handle(path, "rb", compression="infer", is_text=False) as opened:
            if opened.handle.read(4) in SPREADSHEETS:
                raise InputError(f"{path} is a spreadsheet or an archive. Save it as CSV UTF-8.")
            file = io.TextIOWrapper(opened.handle, encoding="utf-8-sig")
            try:
                return _read(find_layout(file, str(path)), target)
            except UnicodeDecodeError:
                file.seek(0)
                file.reconfigure(errors="replace")
                line = next(number for number, text in enumerate(file, 1) if "\ufffd" in text)
                raise InputError(f"{path}, line {line}: not UTF-8. Save it as CSV UTF-8.") from None
    except InputError:
        raise
    except (OSError, ValueError, EOFError, BadZipFile, zlib.error, csv.Error) as error:
        reason = getattr(error, "strerror", None) or str(error).strip()
        raise InputError(f"{path} cannot be read ({reason}). Give one whole CSV file.") from None


def read_labels(
    path: str | Path, n_rows: int, *, target: str | None = None, table: pd.DataFrame | None = None
) -> pd.Series:
    """The labels in a file of an index and a label column, in the order of the rows they are for.

    The index counts the rows from 0 or from 1, unless `table` has the same index column.
    """
    labels = read_table(path, target=target)
    name, width = label_column(labels.columns, target), labels.shape[1]
    if width != 2 and not (width > 2 and name):
        raise InputError(f"{path} needs two columns, an index and a label, not {width}.")
    if name is None:
        return read_labels(path, n_rows, target=labels.columns[1], table=table)
    if len(labels) != n_rows:
        raise InputError(f"{path} has {len(labels):,} rows, not {n_rows:,}. Give one for each row.")
    index = pd.Index(labels.drop(columns=name).iloc[:, 0])
    if index.has_duplicates:
        raise InputError(
            f"{path} repeats the index {index[index.duplicated()][0]}. Number each row once."
        )
    wanted: pd.Index = pd.RangeIndex(n_rows) + int(0 not in index and n_rows in index)
    if table is not None and (key := find(str(index.name), table.columns)):
        own = pd.Index(table[key])
        wanted = own if own.isin(index).all() or not wanted.isin(index).all() else wanted
    places = index.get_indexer(wanted)
    if (places < 0).any():
        raise InputError(
            f"{path} has no row with the index {wanted[places < 0][0]}. Number the rows from 0 or "
            "from 1, or give them the table's own ids."
        )
    return labels[name].take(places).reset_index(drop=True)


def label_column(names: Iterable[str], target: str | None = None) -> str | None:
    """The name of the label column: `target` if given, or else "label" or "target"."""
    found = (find(wanted, names) for wanted in ([target] if target else ["label", "target"]))
    return next(filter(None, found), None)


def check_size(rows: int, columns: int, name: str) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS or rows * columns > MAX_CELLS:
        raise InputError(
            f"{name} is too large. The limits are {MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and "
            f"{MAX_CELLS:,} cells. Use a sample of its rows, or fewer columns."
        )


def _read(layout: Layout, target: str | None) -> pd.DataFrame:
    label = label_column(layout.names, target)
    # Labels, and ids such as 007, are written back, so pandas must not interpret them.
    as_given = {layout.names.index(label): "str"} if label else {}
    for place, name in enumerate(layout.names):
        ids = (cell for row in layout.sample for cell in row[place : place + 1])
        if name.lower() == "id" and not all(map(PLAIN_INTEGER.fullmatch, ids)):
            as_given[place] = "str"
    table = _parse_checked(layout, as_given)
    table.columns = pd.Index(layout.names)
    for place, (name, dtype) in enumerate(table.dtypes.items()):
        if name == label:
            table[name] = _labels(table[name])
        elif isinstance(dtype, pd.StringDtype) and place not in as_given:
            column = as_numbers(table[name], partial(layout.place_of, place), layout.decimal)
            table[name] = column if column.dtype.kind == "f" else column.str.strip()
    return table


def _parse_checked(layout: Layout, as_given: dict[int, str]) -> pd.DataFrame:
    """Parse once, and look at the rows one by one only if the result shows cause."""
    width, separators = len(layout.names), _count_separators(layout)
    try:
        table = _parse(layout, as_given, GAPS)
    except pd.errors.ParserError:
        layout.check_rows()
        raise
    ragged = separators != len(table) * (layout.fields - 1)  # pandas pads a short row silently
    overflow = any(table[place].notna().any() for place in range(width, layout.fields))
    blank = table[table[0].isna()].isna().all(axis=1).sum() if table[0].hasnans else 0
    empty = layout.check_rows() if ragged or overflow or blank else []
    if empty and blank:
        gap_rates = (table.isna().sum()[:width] - blank) / len(table)
        if len(table) * gap_rates.prod() > 0.05:  # so narrow and gappy that ",," is a real row
            empty = []
    mixed = dict.fromkeys(table.columns[table.dtypes == "object"], "str")
    if empty or mixed or any(table[place].hasnans for place in as_given):
        gaps = {place: [""] if place in as_given else GAPS for place in table.columns}
        del table
        table = _parse(layout, mixed | as_given, gaps, empty)
    return table.iloc[:, :width] if layout.fields > width else table


def _count_separators(layout: Layout) -> int:
    """A quick pass over the file, which stops as soon as it is beyond the limits."""
    file, count = layout.body(), 0
    while block := file.read(2**18).encode():
        count += int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(layout.separator)))
        check_size(count // max(layout.fields - 1, 1), len(layout.names), layout.path)
    return count


def _parse(layout: Layout, dtype: dict, gaps: Any, skip: list[int] | None = None) -> pd.DataFrame:
    # pandas reads on every core, but only from a path, and it counts odd lines in its own way.
    plain = layout.header_line == 1 and layout.file.newlines == "\n" and not skip
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        return pd.read_csv(
            layout.path if plain else layout.body(),
            sep=layout.separator,
            decimal=layout.decimal,
            names=range(layout.fields),
            dtype=dtype or None,
            skiprows=1 if plain else skip,
            skipinitialspace=True,
            keep_default_na=False,
            na_values=gaps,
        )


def _labels(column: pd.Series) -> pd.Series:
    """Whole numbers or booleans, if they would be written back the same. Otherwise text."""
    codes, distinct = column.factorize()
    texts = [text.strip() or None for text in distinct]
    if all(PLAIN_INTEGER.fullmatch(text) for text in texts if text):
        values = pd.array([text and int(text) for text in texts], dtype="Int64")
    elif set(texts) <= {"True", "False", None}:
        values = pd.array([text and text == "True" for text in texts], dtype="boolean")
    else:
        values = pd.array(texts, dtype="str")
    labels = pd.Series(values.take(codes, allow_fill=True))
    return labels if labels.dtype == "str" or labels.hasnans else labels.astype(values.dtype.type)
