"""Which columns a model must not learn from, and which ones give the label away."""

import re

import numpy as np
import pandas as pd

ID_NAME = re.compile(r"id$|^id[ _.]|^(index|row|row[ _.]?(number|name)s?|no\.?|nr|key|#)$", re.I)
ORDINARY_WORD = re.compile(r"(ac|pa|lip|hum|val|gr|flu|liqu|sol|o|rap|\bb|_b|m)id$", re.I)
DATE_NAME = re.compile(r"(^|[ _.])(date|datetime|timestamp)($|[ _.])|^day$", re.I)
DATE_NUMBERS = [(2e4, 6e4), (19e6, 21e6), (1e8, 2e12)]  # Excel's day count, 20240131, Unix time
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = re.compile(
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]\d\d(\d\d)?|\d\d?\.\d\d?\.\d{{4}}|\d\d\.\d\d\.\d\d"
    rf"|\d\d?[- ]?{MONTH}[- ]?\d\d(\d\d)?|{MONTH} \d\d?,? \d{{4}})($|[ t:])",
    re.I,
)


def unusable_text(name: str, column: pd.Series) -> str | None:
    """Why a text column is of no use, if it is not."""
    codes, values = pd.factorize(np.asarray(column))
    filled = np.count_nonzero(codes >= 0)
    if len(values) == 0:
        return "empty"
    if len(values) == 1:
        return "constant" if filled == len(column) else None
    if np.mean([bool(DATE.match(value)) for value in values[:50]]) > 0.8:
        return "dates"
    if _named_as_id(name) and len(values) > min(50, filled / 2):
        return "ids"
    return "all-different text" if len(values) > 0.9 * filled else None


def unusable_numbers(names: list[str], values: np.ndarray, y: np.ndarray) -> dict[str, str]:
    """The numeric columns that are of no use, each with the reason."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    constant = values.min(axis=0) == high  # one value and some gaps is a tick box, and stays
    head = np.sort(values[:40], axis=0)
    whole, varied = ~(np.floor(head) < head).any(axis=0), (head[1:] > head[:-1]).mean(axis=0) > 0.5
    reasons = {}
    for j, name in enumerate(names):
        if np.isnan(low[j]) or constant[j]:
            reasons[name] = "constant" if constant[j] else "empty"
        elif (
            low[j] > 2e4
            and DATE_NAME.search(name)
            and any(a < low[j] < high[j] < b for a, b in DATE_NUMBERS)
        ):
            reasons[name] = "dates"
        elif (
            whole[j]
            and (varied[j] or _named_as_id(name))
            and (why := _numbering(name, values[:, j], y))
        ):
            reasons[name] = why
    return reasons


def _named_as_id(name: str) -> bool:
    return name == "Unnamed: 0" or bool(ID_NAME.search(name) and not ORDINARY_WORD.search(name))


def _numbering(name: str, column: np.ndarray, y: np.ndarray) -> str | None:
    """Whether a column of whole numbers numbers the rows, rather than measures them."""
    column = column[~np.isnan(column)]
    values, steps = np.unique(column), np.diff(column)
    if len(values) < 3 or (values % 1).any():
        return None
    repeats = len(column) - len(values)
    # Measurements packed this closely would coincide about this often. Ids never do.
    expected_repeats = len(values) / (3 * np.median(np.diff(values)))
    sorted_by_class = np.count_nonzero(np.diff(y)) == y.max()
    if (
        (np.mean(np.abs(steps) == 1) > 0.9 and np.mean(steps[1:] == steps[:-1]) > 0.8)
        or expected_repeats > 7 + 10 * repeats
        or (sorted_by_class and ((steps > 0).all() or (steps < 0).all()))
        or (_named_as_id(name) and len(values) > min(50, len(column) / 2))
    ):
        return "ids" if _named_as_id(name) and name != "Unnamed: 0" else "row numbers"
    return None


def balanced_sample(y: np.ndarray, columns: int) -> np.ndarray:
    """About as many rows of each class, fewer for a wide table, in a fixed random order."""
    rng, sizes = np.random.default_rng(0), np.bincount(y)
    most = min(max(150_000 // (columns * len(sizes)), 20), max(100, int(sizes.min())))
    rows = [rng.permutation(np.flatnonzero(y == label))[:most] for label in range(len(sizes))]
    return rng.permutation(np.concatenate(rows))


def gives_away(values: np.ndarray, y: np.ndarray) -> np.ndarray:
    """For each column: sorted by it, does nearly every row sit beside one of its own class?"""
    labels = y[np.argsort(values.T, kind="stable")]
    sizes = np.bincount(y)
    weight = 1 / (len(sizes) * (sizes - 1))
    return ((labels[:, 1:] == labels[:, :-1]) * weight[labels[:, 1:]]).sum(axis=1) > 0.96


def ranked_by_label(column: pd.Series, y: np.ndarray) -> np.ndarray:
    """Text as numbers that sort by class. A rare value would only repeat its own label."""
    codes = pd.factorize(np.asarray(column))[0] + 1
    sizes = np.bincount(codes)
    return np.where(sizes >= 5, np.bincount(codes, y) / sizes.clip(1), np.nan)[codes]
