"""One set of probabilities from four learners that make unlike mistakes (lesson 07)."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import compress

import numpy as np
import pandas as pd
from joblib import cpu_count
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax
from sklearn.metrics import roc_auc_score
from threadpoolctl import ThreadpoolController

from helpers.features import Encoder, Features
from helpers.learners import Learned, Learner, forest, kernel_ridge
from helpers.linear import products, ramps
from helpers.shift import class_weights

FAINT = 0.1  # a learner this much quieter than the loudest is not worth its time on new rows
THREADS = ThreadpoolController()
LEARNERS: dict[str, Learner] = {
    "kernel_ridge": kernel_ridge,
    "forest": forest,
    "products": products,
    "ramps": ramps,
}


@contextmanager
def workers() -> Iterator[Executor]:
    """A thread for each learner, which at these sizes beats several threads inside one."""
    count = min(cpu_count(), len(LEARNERS))
    with THREADS.limit(limits=1, user_api="blas"), ThreadPoolExecutor(count) as pool:
        yield pool


def stacked(X: Features, y: np.ndarray, seed: int, pool: Executor) -> Learned:
    """Probabilities under equal shares: held-out ones, and a function for new rows."""
    return judge(list(pool.map(lambda learn: learn(X, y, seed), LEARNERS.values())), y)


def judge(learned: list[Learned], y: np.ndarray) -> Learned:
    """Weigh the learners by their scores for the labelled rows, which come first."""
    says, _ = fit_stack([scores[: len(y)] for scores, _ in learned], y)
    loudness = says * [scores.std(axis=0).mean() for scores, _ in learned]
    held_out, scorers = zip(*compress(learned, loudness >= FAINT * loudness.max()))
    says, offsets = fit_stack([scores[: len(y)] for scores in held_out], y)

    def combine(scores: Sequence[np.ndarray]) -> np.ndarray:
        return softmax(_per_class(scores) @ says + offsets, axis=1)

    return combine(held_out), lambda rows: combine([score(rows) for score in scorers])


def compare_learners(X: pd.DataFrame, y: pd.Series, seed: int = 0) -> pd.Series:
    """The held-out AUC of each learner and of their stack, on a table with two classes."""
    features, codes = Encoder(X)(X), pd.factorize(y, sort=True)[0]
    with workers() as pool:
        learned = list(pool.map(lambda learn: learn(features, codes, seed), LEARNERS.values()))
    scores = np.c_[*(held_out for held_out, _ in learned), judge(learned, codes)[0][:, 1]]
    return pd.Series([roc_auc_score(codes, column) for column in scores.T], [*LEARNERS, "stack"])


def _per_class(scores: Sequence[np.ndarray]) -> np.ndarray:
    """Rows by classes by learners."""
    table = np.stack(scores, axis=2, dtype=float)
    if table.shape[1] == 1:
        table = np.concatenate([np.zeros_like(table), table], axis=1)
    return table - table.mean(axis=1, keepdims=True)


def fit_stack(held_out: list[np.ndarray], y: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Class-balanced logistic regression: a say of 0 or more per learner, and class offsets."""
    scores, weights = _per_class(held_out), class_weights(y) / len(y)
    centre = np.tensordot(weights, scores, 1)
    spread = np.sqrt(weights @ np.mean((scores - centre) ** 2, axis=1)) + 1e-6
    scores = (scores - centre) / spread
    (n_classes, n_learners), truth = centre.shape, np.eye(len(centre))[y]
    doubt = np.sum(weights**2)  # one over the number of rows that the weighted table is worth

    def loss_and_slope(guess: np.ndarray) -> tuple[float, np.ndarray]:
        says, offsets = guess[:n_learners], guess[n_learners:]
        log_p = log_softmax(scores @ says + offsets, axis=1)
        errors = weights[:, None] * (np.exp(log_p) - truth)
        pull = doubt * (1.02 * says - says.mean())  # towards equal says
        slope = np.r_[np.tensordot(errors, scores, 2) + pull, errors.sum(axis=0)]
        return -weights @ np.sum(truth * log_p, axis=1) + says @ pull / 2, slope

    start = np.r_[np.full(n_learners, 1 / n_learners), np.zeros(n_classes)]
    bounds = [(0, None)] * n_learners + [(None, None)] * n_classes
    best = minimize(loss_and_slope, start, jac=True, bounds=bounds).x
    says = best[:n_learners] / spread
    return says, best[n_learners:] - centre @ says
