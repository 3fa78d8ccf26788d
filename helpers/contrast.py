"""When the shares have moved, the test rows can teach without labels (lesson 07)."""

from concurrent.futures import Executor

import numpy as np

from helpers.features import Features
from helpers.learners import Learned, Learner, kernel_ridge
from helpers.linear import products
from helpers.shares import chance_unchanged, estimate_shares
from helpers.stack import judge

FEWEST_ROWS, MOST_ROWS = 500, 2000  # test rows: fewer add only noise, more only time


def with_contrast(
    stack: Learned, both: Features, y: np.ndarray, seed: int, pool: Executor
) -> Learned:
    """Stack again, adding learners of "which table is this row from?", if they can help.

    `both` has the labelled rows and then some test rows. The stack has their probabilities under
    equal shares, `even`, and a function for new rows.
    """
    (even, probabilities), n = stack, len(y)
    first, train_shares = estimate_shares(even[:n], y, even[n:]), np.bincount(y) / n
    if len(both) - n < FEWEST_ROWS or chance_unchanged(first, train_shares) > 0.5:
        return stack
    # A row that looks like a test row leans towards the classes whose shares grew.
    growth = (first.shares - train_shares)[1 if len(train_shares) == 2 else 0 :]
    seen, unseen = both[: n + MOST_ROWS], both[n + MOST_ROWS :]

    def contrast(learn: Learner) -> Learned:
        held_out, score = learn(seen, (np.arange(len(seen)) >= n).astype(int), seed)
        return np.r_[held_out, score(unseen)] * growth, lambda rows: score(rows) * growth

    def logs(p: np.ndarray) -> np.ndarray:
        p = np.log(p + 1e-30)
        return p[:, 1:] - p[:, :1] if len(train_shares) == 2 else p

    so_far = logs(even), lambda rows: logs(probabilities(rows))
    helped, scorer = judge([so_far, *pool.map(contrast, (kernel_ridge, products))], y)

    # Rows can look like test rows for other reasons, as repeated ones do. The shares then drift.
    second = estimate_shares(helped[:n], y, helped[n:]).shares
    low, high = first.intervals(errors=1).T
    return (helped, scorer) if np.all((low <= second) & (second <= high)) else stack
