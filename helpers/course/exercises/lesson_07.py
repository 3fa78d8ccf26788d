"""Checks for lesson 07."""

from functools import partial
from typing import Any

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import LogisticRegression

from helpers.course.checks import Check, Exercise, Quiz
from helpers.shares import class_means

rng = np.random.default_rng(7)
Y = (rng.random(90) < 0.3).astype(int)
X = rng.normal(size=(90, 30)) + np.outer(Y, np.arange(30) < 3)
FOLDS = [(np.flatnonzero(np.arange(90) % 3 != k), np.arange(k, 90, 3)) for k in range(3)]
Z = rng.normal(size=(900, 6))
PAIRED = (Z[:, 2] ** 2 - Z[:, 1] * Z[:, 4] + 0.5 * Z[:, 0] * Z[:, 3] > 2).astype(int)


class Line(ClassifierMixin, BaseEstimator):
    """Least squares on the first columns: quick enough for a check, and able to overfit."""

    def __init__(self, width: int | None = None) -> None:
        self.width = width

    def fit(self, X: np.ndarray, y: np.ndarray) -> Line:
        self.classes_ = np.unique(y)
        self.slopes_ = np.linalg.lstsq(X[:, : self.width], y - y.mean())[0]
        return self

    def decision_function(self, X: np.ndarray) -> np.ndarray:
        return X[:, : self.width] @ self.slopes_

    def predict(self, X: np.ndarray) -> np.ndarray:
        return (self.decision_function(X) > 0).astype(int)


def mean_gaps(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    return np.diff(class_means(X, y), axis=0)[0]


def in_folds(
    X: np.ndarray, y: np.ndarray, folds: list, choose: Any, learn: Any, leak: str = ""
) -> np.ndarray:
    predicted = np.empty_like(y)
    for seen, unseen in folds:
        chosen, taught = (slice(None) if leak == step else seen for step in ("choose", "learn"))
        table = X[:, choose(X[chosen], y[chosen])]
        predicted[unseen] = learn(table[taught], y[taught]).predict(table[unseen])
    return predicted


def stack(
    models: list[Line], X: np.ndarray, y: np.ndarray, folds: list, X_new: np.ndarray, **judging: Any
) -> np.ndarray:
    held_out = np.empty((len(y), len(models)))
    for seen, unseen in folds:
        held_out[unseen] = np.c_[
            *(m.fit(X[seen], y[seen]).decision_function(X[unseen]) for m in models)
        ]
    judge = LogisticRegression(**{"class_weight": "balanced"} | judging).fit(held_out, y)
    return judge.predict_proba(np.c_[*(m.fit(X, y).decision_function(X_new) for m in models)])[:, 1]


def pair_gaps(Z: np.ndarray, y: np.ndarray) -> np.ndarray:
    return mean_gaps(Z[:, :, None] * Z[:, None, :], y)


def place_of_largest(table: np.ndarray) -> tuple[int, int]:
    return divmod(int(table.argmax()), len(table))


def fit_line(X: np.ndarray, y: np.ndarray) -> Line:
    return Line().fit(X, y)


EXERCISES: dict[str, Check] = {
    "separation": Exercise(
        lambda X, y: np.abs(mean_gaps(X, y)) / X.std(axis=0),
        [(np.array([[1.0, 50], [2, 70], [5, 20]]), np.array([0, 0, 1])), (X, Y)],
        {
            "A column that is *lower* in class 1 is as useful. Take absolute values.": (
                lambda X, y: mean_gaps(X, y) / X.std(axis=0)
            ),
            "That favours large units. Divide by each column's standard deviation.": (
                lambda X, y: np.abs(mean_gaps(X, y))
            ),
            "You divide by one number for the whole table. Use `axis=0`.": (
                lambda X, y: np.abs(mean_gaps(X, y)) / X.std()
            ),
        },
        also_right=lambda X, y: np.abs(mean_gaps(X, y)) / X.std(axis=0, ddof=1),
    ),
    "inside-folds": Exercise(
        in_folds,
        [
            (X, y, FOLDS, lambda X, y: np.argsort(-mean_gaps(X, y))[:8], fit_line)
            for y in (Y, Y[::-1])
        ],
        {
            "`choose` saw all the rows: that is the leak. Call it on each fold's seen rows.": (
                partial(in_folds, leak="choose")
            ),
            "`learn` saw all the rows. Give it only the seen ones.": partial(
                in_folds, leak="learn"
            ),
            "Your predictions are in the order of the folds. Store them at `[unseen]`.": (
                lambda *given: in_folds(*given)[np.concatenate([rows for _, rows in FOLDS])]
            ),
        },
    ),
    "stack": Exercise(
        stack,
        [
            ([Line(3), Line()], X, Y, FOLDS, rng.normal(size=(4, 30))),
            ([Line(1), Line(2), Line()], X, Y, FOLDS, X[:2] / 2),
        ],
        {
            "The judge learned from training scores. Give it held-out ones.": (
                lambda models, X, y, folds, new: stack(models, X, y, [(slice(None),) * 2], new)
            ),
            'The judge needs `class_weight="balanced"`.': partial(stack, class_weight=None),
            "Those are decisions. Return the probability of class 1.": (
                lambda *given: stack(*given) > 0.5
            ),
        },
        tolerance=1e-3,
        otherwise="Use `decision_function` for the new rows too, from models fitted on all of X.",
    ),
    "quiz-07": Quiz(
        "aab",
        [
            "only one of the three reads the labels.",
            "the inner folds choose. What is left for the outer ones?",
            "on its own training rows, a model that memorises looks perfect.",
        ],
    ),
    "out-of-bag": Exercise(
        lambda votes, used: np.average(votes, axis=0, weights=~used),
        [
            (np.array([[0.2, 1], [0.4, 0], [1, 0.5]]), np.array([[0, 1], [0, 1], [1, 0]], bool)),
            (rng.random((30, 8)), rng.random((30, 8)) < 0.6),
        ],
        {
            "Those are the trees that learned from the row. Use the others.": (
                lambda votes, used: np.average(votes, axis=0, weights=used)
            ),
            "You divide by all the trees. Divide by those that voted on each row.": (
                lambda votes, used: np.mean(votes * ~used, axis=0)
            ),
        },
    ),
    "best-pair": Exercise(
        lambda Z, y: place_of_largest(np.triu(np.abs(pair_gaps(Z, y)), 1)),
        [(Z, PAIRED), (np.roll(Z, 1, axis=1), PAIRED)],
        {
            "That is a column with itself. Leave the diagonal out.": (
                lambda Z, y: place_of_largest(np.abs(pair_gaps(Z, y)))
            ),
            "A product can also be *lower* in class 1. Take absolute values.": (
                lambda Z, y: place_of_largest(np.triu(pair_gaps(Z, y), 1))
            ),
        },
    ),
}
