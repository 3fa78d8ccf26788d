"""What the unlabelled rows add to the stack, and when they are left out."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from helpers import solve
from helpers.contrast import with_contrast
from helpers.features import Encoder
from helpers.stack import stacked, workers


def table(sizes, seed):
    """Class 1 is a little higher in each of 30 columns: hard to learn from a few rows."""
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.repeat([0, 1], sizes))
    return rng.normal(size=(len(y), 30)) + 0.4 * y[:, None], y


def before_and_after(X, y, X_test):
    rows = pd.DataFrame(np.r_[X, X_test])
    both = Encoder(rows)(rows)
    with workers() as pool:
        held_out, score = stacked(both[: len(y)], y, 0, pool)
        stack = np.r_[held_out, score(both[len(y) :])], score
        return stack, with_contrast(stack, both, y, 0, pool), both


def test_moved_shares_improve_the_ranking_of_seen_and_new_rows():
    gains = []
    for seed in range(4):
        (X, y), (X_test, truth) = table([400, 30], seed), table([1250, 1250], seed + 99)
        (before, _), (after, score), both = before_and_after(X, y, X_test)
        assert score(both[-500:]) == pytest.approx(after[-500:], abs=1e-4)
        gains.append(np.diff([roc_auc_score(truth, p[len(y) :, 1]) for p in (before, after)]))
    assert np.mean(gains) > 0.005


@pytest.mark.parametrize("test_sizes", [[800, 200], [100, 100]])
def test_unchanged_shares_or_few_rows_leave_the_stack_alone(test_sizes):
    before, after, _ = before_and_after(*table([400, 100], 0), table(test_sizes, 1)[0])
    assert after is before


@pytest.mark.parametrize("copies", [2, 5])
def test_copied_test_rows_do_not_inflate_the_rare_share(copies):
    errors = []
    for seed in range(3):
        (X, y), (X_test, _) = table([600, 100], seed), table([200, 200], seed + 99)
        errors.append(solve(X, y, np.tile(X_test, (copies, 1))).test_shares[1] - 0.5)
    assert np.mean(errors) == pytest.approx(0, abs=0.05)
