"""The whole method of the course in one call."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.contrast import with_contrast
from helpers.cuts import match_shares, swap_shares
from helpers.error_bars import future_recalls, interval
from helpers.errors import InputError
from helpers.features import Encoder
from helpers.problem import given_shares, prepare
from helpers.progress import progress as with_bar
from helpers.result import Result
from helpers.scores import class_counts, points, sigma
from helpers.shares import estimate_shares, hedge
from helpers.shift import check_label_shift
from helpers.stack import stacked, workers

SAMPLE_ROWS = 4000  # test rows enough to set the scales and to check the shift
BLOCK_CELLS = 250_000  # scored at a time, so that memory does not grow with the test table


def solve(
    X: ArrayLike,
    y: ArrayLike,
    X_test: ArrayLike,
    *,
    metric: str = "bcr",
    test_shares: str | Mapping[Any, float] | None = None,
    random_state: int = 0,
    progress: bool = False,
) -> Result:
    """Predict the test rows, the score of those predictions, and the test rows' class shares.

    Parameters
    ----------
    X, y : the labelled rows, as an array or a frame with numbers, text and gaps; any labels.
    X_test : the rows to predict.
    metric : "bcr" or "accuracy", the score to make as high as possible.
    test_shares : "equal" or a share for each class, if you know them; else they are estimated.
    random_state : one seed gives the same predictions on one machine.
    progress : show a progress bar while the test rows are scored.

    Examples
    --------
    >>> from helpers.datasets import galaxies
    >>> sky = galaxies.simulate(n_test=2000)
    >>> result = solve(sky.X, sky.y, sky.X_test)
    >>> len(result.predictions), round(result.test_shares[0], 1)
    (2000, 0.5)
    """
    if metric not in ("bcr", "accuracy"):
        raise InputError(f"The metric must be 'bcr' or 'accuracy', not {metric!r}.")
    if not 0 <= random_state < 2**32:
        raise InputError(f"The seed must be a whole number from 0 to {2**32 - 1}.")
    problem = prepare(X, y, X_test)
    known = None if test_shares is None else given_shares(test_shares, problem.classes)
    codes, labels = problem.y, problem.classes.tolist()
    n, n_test = len(codes), len(problem.X_test)
    train_shares = np.bincount(codes) / n

    with workers() as pool:
        order = np.random.default_rng(random_state).permutation(n_test)
        sample, rest = order[:SAMPLE_ROWS], np.sort(order[SAMPLE_ROWS:])
        both = pd.concat([problem.X, problem.X_test.iloc[sample]])
        encode = Encoder(both)
        features = encode(both)
        held_out, probabilities = stacked(features[:n], codes, random_state, pool)
        halves = np.array_split(np.arange(n, len(both)), min(2, n_test))
        even = np.vstack([held_out, *pool.map(lambda k: probabilities(features[k]), halves)])
        rough = estimate_shares(held_out, codes, even[n:]).shares
        shift = check_label_shift(features.ranks, codes, even, rough, encode.names, random_state)
        if shift.verdict != "rejected":
            stack = even, probabilities
            even, probabilities = with_contrast(stack, features, codes, random_state, pool)

        held_out, test = even[:n], np.empty((n_test, len(labels)))
        test[sample] = even[n:]
        size = max(500, BLOCK_CELLS // len(encode.names))
        blocks = [rest[start : start + size] for start in range(0, len(rest), size)]
        scored = pool.map(lambda rows: probabilities(encode(problem.X_test.iloc[rows])), blocks)
        for rows in with_bar(blocks, "Scoring") if progress and blocks else blocks:
            test[rows] = next(scored)

    estimate = estimate_shares(held_out, codes, test)
    if known is None:
        shares = hedge(estimate, train_shares)
        low, high = estimate.intervals().T
        share_intervals, doubted = np.c_[np.minimum(low, shares), np.maximum(high, shares)], False
    else:
        shares, share_intervals = known, np.c_[known, known]
        low, high = estimate.intervals(errors=3.5).T
        doubted = bool(np.any((known < low - 1 / n_test) | (known > high + 1 / n_test)))
        if not doubted:
            worlds = np.repeat([train_shares, known], [n, len(sample)], axis=0)
            factors = match_shares(even, worlds)
            held_out, test = swap_shares(held_out, 1, factors), swap_shares(test, 1, factors)

    # BCR counts the classes equally whatever their shares; accuracy counts them as they come.
    worth = shares if metric == "accuracy" else np.ones_like(shares)
    decisions = np.argmax(test * worth, axis=1)
    rehearsal = np.argmax(held_out * worth, axis=1)
    right, sizes = class_counts(codes, rehearsal)
    expected = (right / sizes + 2 * believed_recalls(test, shares, decisions)) / 3
    expected = (expected - winners_curse(expected, sigma(codes, rehearsal))).clip(0, 1)
    draws = future_recalls(right, sizes, shares * n_test, random_state=random_state)
    draws = draws - draws.mean(axis=0) + expected
    accuracy = float(expected @ shares)
    return Result(
        predictions=problem.classes[decisions],
        expected_bcr=float(expected.mean()),
        interval=interval(draws.mean(axis=1).clip(0, 1)),
        test_shares=dict(zip(labels, shares.tolist())),
        test_share_intervals=dict(zip(labels, map(tuple, share_intervals.tolist()))),
        label_shift=shift,
        expected_accuracy=accuracy if metric == "accuracy" else None,
        accuracy_interval=interval((draws @ shares).clip(0, 1)) if metric == "accuracy" else None,
        expected_points=points(accuracy) if metric == "accuracy" else None,
        shares_contradicted=doubted,
        left_out=problem.left_out,
        unlabelled=problem.unlabelled,
        giveaways=tuple(problem.giveaways),
    )


def believed_recalls(test: np.ndarray, shares: np.ndarray, decisions: np.ndarray) -> np.ndarray:
    """The recalls that the probabilities themselves expect, with each row split between classes."""
    belief = swap_shares(test, 1, shares + 1e-3)
    right = np.bincount(decisions, belief[np.arange(len(test)), decisions], len(shares))
    return right / belief.sum(axis=0)


def winners_curse(recalls: np.ndarray, error: float) -> float:
    """How far the stack flatters its own held-out BCR. It matters only near chance.

    Each say that is free to fit luck, about two of the four, adds a variance to the squared lead.
    """
    lead = recalls.mean() - 1 / len(recalls)
    return float(lead - np.sqrt(max(lead**2 - 2 * error**2, 0)) * np.sign(lead))
