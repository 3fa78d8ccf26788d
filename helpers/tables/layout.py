"""Find the table in a text file: its separator, its decimal mark and its header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import TextIO

from helpers.errors import InputError
from helpers.tables.cells import DECIMAL_COMMA, NUMBER

Row = list[str]


@dataclass(frozen=True)
class Layout:
    file: TextIO
    path: str
    separator: str
    decimal: str
    header_line: int
    names: Row
    fields: int  # in a line, counting the empty ones that a separator at its end adds
    sample: list[Row]

    def body(self) -> TextIO:
        """The file, wound to the line below the header."""
        self.file.seek(0)
        for _ in range(self.header_line):
            self.file.readline()
        return self.file

    def rows(self) -> Iterator[tuple[str, Row]]:
        """Each row below the header, with its place as an editor would show it."""
        reader = csv.reader(
            self.body(), delimiter=self.separator, skipinitialspace=True, strict=True
        )
        place = f"{self.path}, line {self.header_line + 1}"
        try:
            for row in reader:
                yield place, row
                place = f"{self.path}, line {self.header_line + reader.line_num + 1}"
        except csv.Error:
            raise InputError(
                f"{place}: a quotation mark has no partner. Close or delete it."
            ) from None

    def place_of(self, column: int, value: str) -> str:
        places = (place for place, row in self.rows() if row[column : column + 1] == [value])
        return next(places, self.path)

    def check_rows(self) -> list[int]:
        """Refuse a row of the wrong length, and return the positions of the empty rows."""
        width, empty = len(self.names), []
        for position, (place, row) in enumerate(self.rows()):
            if not "".join(row).strip():
                empty += [position] * (len(row) > 1)
            elif not width <= len(row) <= self.fields or "".join(row[width:]).strip():
                raise InputError(
                    f"{place}: too {'few' if len(row) < width else 'many'} fields, {len(row)} for "
                    f"{width} columns. Mend or delete the line, and put quotes round any text "
                    f"that holds {self.separator!r}."
                )
        return empty


def find_layout(file: TextIO, path: str) -> Layout:
    """The layout that the first lines of a file show."""
    lines, seen, size = [], 0, 0
    file.seek(0)
    for line in file:
        lines.append("\n" if re.match(r'"?sep=|```', line) else line)
        if line[0] not in "#\n":
            seen, size = seen + 1, size + len(line)
        if seen >= 100 or (seen >= 8 and size > 50_000):
            break
    text = "".join(lines)
    readings = {mark: _rows(lines, mark) for mark in "\t;,|" if mark in text or mark == ","}
    separator = max(readings, key=lambda mark: _agreement(list(readings[mark].values()), mark))
    numbers, rows = list(readings[separator]), list(readings[separator].values())
    top = _header(rows) if rows else 0
    if top + 1 < len(rows) and not "".join(rows[top + 1]).strip("-=_"):
        del rows[top + 1], numbers[top]  # a line of dashes underlines the header
    if top + 1 >= len(rows):
        raise InputError(f"{path} has no rows of data. Save it again, with a header and rows.")
    header, sample = rows[top], rows[top + 1 :]
    if _looks_like_data(header, sample[0]):
        raise InputError(
            f"{path}, line {numbers[top]}: the data starts here, and no line above names each of "
            "its fields. Add a header, and put quotes round any decimal commas."
        )
    width = _commonest(map(_extent, sample))
    firsts = {row[0] for row in sample if not re.fullmatch(r"-?\d+\.\d+", row[0])}
    if width == len(header) + 1 and len(firsts) == len(sample):
        header = ["", *header]  # R gives its row names no heading
    header = header[: max(_extent(header), width)]
    names = [name or f"Unnamed: {place}" for place, name in enumerate(header)]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise InputError(
            f"{path}, line {numbers[top]}: two columns are {repeated[0]!r}. Rename one."
        )
    fields = max(len(names), *map(len, sample))
    return Layout(
        file, path, separator, _decimal(sample, separator), numbers[top], names, fields, sample
    )


def _rows(lines: list[str], separator: str) -> dict[int, Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    numbered = ((reader.line_num, [cell.strip() for cell in row]) for row in reader)
    return {line: row for line, row in numbered if any(row)}


def _agreement(rows: list[Row], separator: str) -> float:
    """The share of rows that a separator splits as it splits the last ones. A comma by default."""
    width = _commonest(map(len, rows[-5:]))
    alike = [len(row) == width > 1 for row in rows if not row[0].startswith("#")]
    return max(sum(alike) / max(len(alike), 1), 0.01 * (separator == ","))


def _header(rows: list[Row]) -> int:
    """The place of the first row that is neither a title nor a comment."""
    width, usual = _commonest(map(len, rows[-5:])), _commonest(map(_filled, rows[-5:]))
    numeric = _commonest(map(_has_number, rows[-5:]))
    for place, (row, below) in enumerate(pairwise(rows)):
        data_below = _has_number(below) and not below[0].startswith("#")
        comment = row[0].startswith("#") and not (len(row) == width and data_below)
        outdone = numeric and not data_below and _filled(below) > _filled(row)
        title = 2 * _filled(row) <= usual and not (len(row) == width == 2 and data_below)
        if not (comment or outdone or title):
            return place
    return len(rows)


def _looks_like_data(header: Row, below: Row) -> bool:
    """Numbers can be names, if they count the columns or run in order like wavelengths."""
    plain = [float(name) for name in header if re.fullmatch(r"-?\d+(\.\d+)?", name)]
    counted = len(plain) > 1 and plain in (list(range(len(plain))), list(range(1, len(plain) + 1)))
    ordered = len(set(plain)) == len(plain) > 5 and sorted(plain) in (plain, plain[::-1])
    words_over_numbers = any(
        a and not NUMBER.fullmatch(a) and NUMBER.fullmatch(b) for a, b in zip(header, below)
    )
    return (
        _has_number(header) and header[0] != "" and not (counted or ordered or words_over_numbers)
    )


def _decimal(sample: list[Row], separator: str) -> str:
    """A comma, if it is the commoner mark. `1,234` counts as one only between semicolons."""
    marked = [cell for row in sample for cell in row if "," in cell]
    commas = sum(
        bool(DECIMAL_COMMA.match(c) or (separator == ";" and re.fullmatch(r"-?\d+,\d+", c)))
        for c in marked
    )
    thousands = "" if separator == "," else r"(?!-?[1-9]\d{0,2}\.\d{3}$)"  # 1.234 proves nothing
    points = (re.fullmatch(thousands + r"-?\d*\.\d+", cell) for row in sample for cell in row)
    return "," if commas and commas > sum(map(bool, points)) else "."


def _commonest(values: Iterable[int]) -> int:
    counts = Counter(values)
    return max(counts, key=lambda value: (counts[value], value), default=0)


def _has_number(row: Row) -> bool:
    return any(map(NUMBER.fullmatch, row))


def _filled(row: Row) -> int:
    return 1 + sum(map(bool, row[1:]))  # an index column may have no name


def _extent(row: Row) -> int:
    return next(len(row) - place for place, cell in enumerate(reversed(row)) if cell)
