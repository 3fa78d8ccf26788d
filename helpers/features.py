"""From a table of numbers, text and gaps to columns on one scale (lessons 07 and 08)."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

KNOTS = 65
MOST_CATEGORIES = 100
EDGE = 3**0.5  # ranks spread evenly over ±√3 have a standard deviation of 1


@dataclass(frozen=True)
class Features:
    """`ranks` has the measurements as ranks, then the yes-or-no columns.

    `sizes` has the same measurements standardised, for rules that add or subtract them.
    """

    ranks: np.ndarray
    sizes: np.ndarray

    def __getitem__(self, rows: np.ndarray | slice) -> Features:
        return Features(self.ranks[rows], self.sizes[rows])

    def __len__(self) -> int:
        return len(self.ranks)


class Encoder:
    """Learns each column's scale from rows without their labels, so test rows may help."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.numeric = table.select_dtypes(["number", "bool"]).columns
        text = table.drop(columns=self.numeric)
        self.categories = {name: text[name].value_counts().index[:MOST_CATEGORIES] for name in text}
        numbers = self._numbers(table)
        low, high = np.fmin.reduce(numbers, axis=1), np.fmax.reduce(numbers, axis=1)
        self.measured = ((numbers > low[:, None]) & (numbers < high[:, None])).any(axis=1)
        self.gappy = np.isnan(numbers).any(axis=1)
        self.middle = ((low + high) / 2)[~self.measured]
        self.scales = [_scale(column) for column in numbers[self.measured]]
        self.usual = self._flags(table, numbers).mean(axis=1, dtype="f4")
        self.names = [
            *self.numeric[self.measured],
            *self.numeric[~self.measured],
            *self.numeric[self.gappy],
            *(name for name, values in self.categories.items() for _ in values),
        ]

    def __call__(self, table: pd.DataFrame) -> Features:
        numbers = self._numbers(table)
        ranks, sizes = np.empty((2, len(self.scales), len(table)), "f4")
        for k, column in enumerate(numbers[self.measured]):
            knots, heights, mean, spread = self.scales[k]
            ranks[k] = np.interp(column, knots, heights)
            sizes[k] = ((column - mean) / spread).clip(-5, 5)
        ranks[np.isnan(ranks)] = sizes[np.isnan(sizes)] = 0  # a gap sits in the middle
        flags = 2 * (self._flags(table, numbers) - self.usual[:, None])
        return Features(np.ascontiguousarray(np.vstack([ranks, flags]).T), sizes.T)

    def _numbers(self, table: pd.DataFrame) -> np.ndarray:
        """A row for each numeric column, capped so that nothing overflows."""
        return table[self.numeric].to_numpy(float, na_value=np.nan).T.clip(-1e100, 1e100)

    def _flags(self, table: pd.DataFrame, numbers: np.ndarray) -> np.ndarray:
        """Two-valued columns, gaps and categories. A category never seen raises no flag."""
        flags = [numbers[~self.measured] > self.middle[:, None], np.isnan(numbers[self.gappy])]
        for name, values in self.categories.items():
            flags.append(values.get_indexer(table[name]) == np.arange(len(values))[:, None])
        return np.vstack(flags)


def _scale(column: np.ndarray) -> tuple[np.ndarray, np.ndarray, float, float]:
    """Some of a column's values with their ranks, and its mean and spread bar the wildest."""
    ordered = np.sort(column[~np.isnan(column)])
    knots = np.unique(ordered[np.linspace(0, len(ordered) - 1, KNOTS).astype(int)])
    middles = ordered.searchsorted(knots, "left") + ordered.searchsorted(knots, "right")
    tame = ordered.clip(ordered[len(ordered) // 500], ordered[-1 - len(ordered) // 500])
    return knots, EDGE * (middles / len(ordered) - 1), tame.mean(), tame.std() or ordered.std()
