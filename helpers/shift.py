"""Did only the class shares change between two tables? (lessons 02 and 09)"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from helpers.cuts import swap_shares
from helpers.shares import class_means

LEVEL = 0.05
TRIFLE = 0.1  # standard deviations
PAIRED_COLUMNS = 16
CENTRES = 1.15  # the few centres count for more, or the many products would drown them


def class_weights(y: ArrayLike, shares: ArrayLike | None = None) -> np.ndarray:
    """A weight per row that gives the sorted classes these shares, or equal ones.

    >>> class_weights([0, 1, 1, 1]).round(2)
    array([2.  , 0.67, 0.67, 0.67])
    """
    _, codes, counts = np.unique(np.asarray(y), return_inverse=True, return_counts=True)
    wanted = 1 / len(counts) if shares is None else np.asarray(shares)
    return (wanted * len(codes) / counts)[codes]


def weighted_auc(train_scores: np.ndarray, test_scores: np.ndarray, weights: np.ndarray) -> float:
    """The chance that a test row outscores a training row drawn by its weight. Ties count half."""
    ordered = np.sort(test_scores)
    beaten = sum(ordered.searchsorted(train_scores, side) for side in ("left", "right")) / 2
    return float(1 - np.average(beaten, weights=weights) / len(ordered))


def auc_null(
    train_scores: np.ndarray,
    test_scores: np.ndarray,
    weights: np.ndarray,
    shuffles: int = 999,
    random_state: int = 0,
) -> np.ndarray:
    """The AUCs that luck gives, when the scores are shuffled among the rows of both tables."""
    rng, n = np.random.default_rng(random_state), len(weights)
    scores = np.r_[train_scores, test_scores]
    shuffled = (rng.permutation(scores) for _ in range(shuffles))
    return np.array([weighted_auc(each[:n], each[n:], weights) for each in shuffled])


@dataclass(frozen=True)
class ShiftCheck:
    """The verdict is "not rejected", "trifle" or "rejected": no check can confirm label shift.

    `size` is the clearest difference, in standard deviations; `features` are behind it.
    """

    p_value: float
    verdict: str
    size: float
    features: tuple[Any, ...]

    def __str__(self) -> str:
        if self.verdict == "not rejected":
            return f"not rejected (p = {self.p_value:.2f})"
        names = ", ".join(map(str, self.features))
        return f"{self.verdict} (p = {self.p_value:.3f}): {self.size:.2f} sd off, in {names}"


def gauges(table: np.ndarray, names: Sequence[Any]) -> tuple[np.ndarray, list[tuple[Any, ...]]]:
    """Columns whose means follow the features' centres, spreads and correlations."""
    centred = table - table.mean(axis=0)
    varied = np.flatnonzero(((table != table.min(axis=0)) & (table != table.max(axis=0))).any(0))
    i, j = (varied[side] for side in np.triu_indices(min(len(varied), PAIRED_COLUMNS), 1))
    first, second = np.r_[varied, i].tolist(), np.r_[varied, j].tolist()
    sources = [(name,) for name in names] + [(names[a], names[b]) for a, b in zip(first, second)]
    return np.hstack([centred, centred[:, first] * centred[:, second]]), sources


def check_label_shift(
    table: np.ndarray,
    y: np.ndarray,
    even: np.ndarray,
    shares: np.ndarray,
    names: Sequence[Any],
    random_state: int = 0,
    shuffles: int = 199,
) -> ShiftCheck:
    """Compare the test rows with the training rows, reweighted to the test shares.

    `table` holds the features, and `even` the held-out probabilities under equal shares, for the
    labelled rows and then the test rows.
    """
    rng, n = np.random.default_rng(random_state), len(y)
    values, sources = gauges(table, names)
    spread = values.std(axis=0) + 1e-6
    # The shares were fitted to the probabilities, so take out all that those explain.
    explained = np.linalg.pinv(class_means(even[:n], y), 1e-3) @ class_means(values[:n], y)
    values -= even.astype(values.dtype) @ explained.astype(values.dtype)

    # Under label shift, rows of one class could be swapped between the tables unnoticed.
    likely = swap_shares(even[n:], 1, shares).cumsum(axis=1)
    classes = np.r_[y, (rng.random((len(likely), 1)) > likely[:, :-1]).sum(axis=1)]
    weights = np.r_[-class_weights(y, shares) / n, np.full(len(likely), 1 / len(likely))]
    worlds = np.tile(weights.astype(values.dtype), (1 + shuffles, 1))
    for c in range(len(shares)):
        worlds[1:, classes == c] = rng.permuted(worlds[1:, classes == c], axis=1)

    gaps = np.abs(worlds @ values)  # the first row is the real world
    surprise = gaps / (np.sqrt(np.mean(gaps**2, axis=0)) + 1e-4 * spread)
    surprise[:, : len(names)] *= CENTRES
    largest = surprise.max(axis=1)
    p_value = float(np.mean(largest >= largest[0]))
    order = np.argsort(-surprise[0])
    clear = order[: max(1, np.sum(surprise[0] > np.quantile(largest[1:], 1 - LEVEL)))]
    size = float(np.max(gaps[0, clear] / spread[clear]))
    if p_value > LEVEL:
        return ShiftCheck(p_value, "not rejected", size, ())
    features = tuple(dict.fromkeys(name for gauge in clear for name in sources[gauge]))[:5]
    return ShiftCheck(p_value, "trifle" if size < TRIFLE else "rejected", size, features)
