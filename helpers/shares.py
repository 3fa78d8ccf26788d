"""How common is each class in a table that has no labels? (lessons 01 and 06)

Classes are numbered from 0, and scores have one column per class.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import nnls
from scipy.special import expit, gammaln
from scipy.stats import multivariate_normal

from helpers.cuts import swap_shares

# Held-out scores come from models with rows in common, so their means vary more than the formula
# for independent rows says. This much more made the intervals cover on the tuning tasks.
OVERLAP = 1.3


def share_from_means(values: ArrayLike, y: ArrayLike, test_values: ArrayLike) -> float:
    """The test share of class 0: where the test mean sits between the two class means.

    >>> share_from_means([10, 20], [0, 1], [12, 13])
    0.75
    """
    values, y = np.asarray(values, float), np.asarray(y)
    mean_0, mean_1 = np.nanmean(values[y == 0]), np.nanmean(values[y == 1])
    return float((np.nanmean(np.asarray(test_values, float)) - mean_1) / (mean_0 - mean_1))


def class_means(values: np.ndarray, y: np.ndarray) -> np.ndarray:
    """One row of column means for each class."""
    return np.array([values[y == c].mean(axis=0) for c in range(y.max() + 1)])


def adjusted_count(held_out: np.ndarray, y: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The mix of the classes' mean scores that gives the test rows' mean score.

    The scores are probabilities, or predictions as columns of 0 and 1.
    """
    shares, _ = nnls(class_means(held_out, y).T, test.mean(axis=0))
    return shares / shares.sum()


def em_shares(test: np.ndarray, train_shares: ArrayLike, rounds: int = 1000) -> np.ndarray:
    """Swap the shares in, average the probabilities, and repeat. It needs good calibration."""
    shares = np.asarray(train_shares, float)
    for _ in range(rounds):
        previous, shares = shares, swap_shares(test, train_shares, shares).mean(axis=0)
        if np.abs(shares - previous).max() < 1e-7:
            break
    return shares


@dataclass(frozen=True)
class ShareEstimate:
    """The class shares of one test table, and the covariance of their errors."""

    shares: np.ndarray
    covariance: np.ndarray

    def intervals(self, errors: float = 1.96) -> np.ndarray:
        """A low and a high end for each class, so many standard errors to each side."""
        margin = errors * np.sqrt(np.diag(self.covariance))
        return np.clip(np.c_[self.shares - margin, self.shares + margin], 0, 1)


def estimate_shares(held_out: np.ndarray, y: np.ndarray, test: np.ndarray) -> ShareEstimate:
    """The adjusted count and its error, from probabilities under equal shares."""
    sizes = np.bincount(y)
    rough = adjusted_count(held_out, y, test) + 0.02
    # Count again with the noisiest classes made likeliest: their scores then vary least.
    noisiness = rough**2 / sizes + rough / len(test)
    held_out, test = swap_shares(held_out, 1, noisiness), swap_shares(test, 1, noisiness)
    shares = adjusted_count(held_out, y, test)

    # Both tables add noise. The small term stands for mistakes too rare to have been seen.
    identity = np.eye(len(sizes))
    unseen = (identity - 1 / len(sizes)) / len(sizes)
    noise = sum(
        (np.cov(held_out[y == c].T) + unseen / n) * (share**2 / n + (share + 1e-3) / len(test))
        for c, (n, share) in enumerate(zip(sizes, shares))
    )
    undo = np.linalg.inv(class_means(held_out, y).T + 1e-4 * identity)
    return ShareEstimate(shares, OVERLAP * undo @ noise @ undo.T)


def chance_unchanged(estimate: ShareEstimate, train_shares: np.ndarray) -> float:
    """Weigh "the shares did not change" against "they could be anything" by their evidence."""
    change = (estimate.shares - train_shares)[1:]
    covariance = estimate.covariance[1:, 1:]
    unchanged = multivariate_normal(cov=covariance, allow_singular=True).logpdf(change)
    anything = gammaln(len(train_shares))  # the log-density of a flat prior on the shares
    return float(expit(unchanged - anything))


def hedge(estimate: ShareEstimate, train_shares: np.ndarray) -> np.ndarray:
    """Average the training shares and the estimate, each by its chance of being right."""
    belief = chance_unchanged(estimate, train_shares)
    return belief * train_shares + (1 - belief) * estimate.shares
