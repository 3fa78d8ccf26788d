"""Two learners that get held-out scores from a single fit (lesson 07).

Each returns a held-out score for every training row, and a function that scores new rows.
Scores have a column per class, or a single column for class 1 of two.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.linalg import lapack
from scipy.special import logit
from sklearn import config_context
from sklearn.tree import DecisionTreeRegressor

from helpers.features import Features
from helpers.shift import class_weights

type Scorer = Callable[[Features], np.ndarray]
type Learned = tuple[np.ndarray, Scorer]
type Learner = Callable[[Features, np.ndarray, int], Learned]

NARROW = 200  # columns
KERNEL_ROWS = 3000


def targets(y: np.ndarray) -> np.ndarray:
    columns = np.eye(y.max() + 1, dtype="f4")[y]
    return columns[:, 1:] if y.max() == 1 else columns


def softened_weights(y: np.ndarray) -> np.ndarray:
    """Halfway to equal shares: full weights would let a few rare rows steer the fit."""
    weights = np.sqrt(class_weights(y), dtype="f4")
    return weights / weights.mean()


def forest(X: Features, y: np.ndarray, seed: int) -> Learned:
    """Trees on better balanced samples. A row's held-out score is from the trees that missed it."""
    rng, Y = np.random.default_rng(seed), targets(y)
    classes = [np.flatnonzero(y == c) for c in range(y.max() + 1)]
    most = max(6 * min(map(len, classes)), len(y) // (3 * len(classes)))
    splitter, n_trees = ("best", 60) if X.ranks.shape[1] <= NARROW else ("random", 120)
    grower = np.random.RandomState(seed)
    trees, missed = [], np.ones((n_trees, len(y), 1), "f4")
    with config_context(skip_parameter_validation=True):
        for k in range(n_trees):
            bag = np.concatenate(
                [rng.permutation(c)[: 3 * min(most, len(c)) // 4] for c in classes]
            )
            tree = DecisionTreeRegressor(
                splitter=splitter, max_features="sqrt", random_state=grower
            )
            trees.append(tree.fit(X.ranks[bag], Y[bag], check_input=False).tree_)
            missed[k, bag] = 0

    def vote(rows: Features, voting: np.ndarray) -> np.ndarray:
        votes = sum(
            tree.predict(rows.ranks).reshape(-1, Y.shape[1]) * v for tree, v in zip(trees, voting)
        )
        return logit(0.04 + 0.92 * votes / np.maximum(voting.sum(axis=0), 1))

    return vote(X, missed), partial(vote, voting=np.ones(n_trees))


def directions(X: Features) -> np.ndarray:
    """Rows scaled to length 1, so that two molecules are not alike for what both of them lack.

    The constant column keeps a narrow table's rows apart when they differ in length alone.
    """
    lifted = np.c_[X.ranks, np.full(len(X), 4, "f4")]
    return lifted / np.linalg.norm(lifted, axis=1, keepdims=True)


def kernel_ridge(X: Features, y: np.ndarray, seed: int) -> Learned:
    """A weighted vote of similar rows. Leaving one row out has an exact formula."""
    luck = np.random.default_rng(seed).exponential(size=len(y))
    order = np.argsort(luck / class_weights(y))  # rare classes first
    kept, spare = order[:KERNEL_ROWS], order[KERNEL_ROWS:]
    anchors, Y = directions(X[kept]), targets(y)
    sharpness = 2.5 / (anchors.var(axis=0).sum() + 1e-3)  # a typical pair scores exp(−2.5)

    def similarity(rows: np.ndarray) -> np.ndarray:
        cosines = rows @ anchors.T
        cosines -= 1
        cosines *= sharpness
        return np.exp(cosines, out=cosines)

    K = similarity(anchors).T  # the order in which LAPACK works without a copy
    K[np.diag_indices_from(K)] += 0.5 / softened_weights(y[kept])
    root = lapack.spotrf(K, lower=True, overwrite_a=True)[0]
    root = lapack.strtri(root, lower=True, overwrite_c=True)[0]  # K⁻¹ = rootᵀ root
    votes = root.T @ (root @ Y[kept])

    def score(rows: Features) -> np.ndarray:
        blocks = np.array_split(directions(rows), 1 + len(rows) // 128)  # to stay in the cache
        return np.vstack([similarity(block) @ votes for block in blocks])

    held_out = np.empty_like(Y)
    held_out[kept] = Y[kept] - votes / np.vecdot(root, root, axis=0)[:, None]
    held_out[spare] = score(X[spare])
    return held_out, score
