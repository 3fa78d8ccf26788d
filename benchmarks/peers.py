"""What a practitioner would use in place of `solve`, each behind one signature."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_curve
from sklearn.model_selection import (
    StratifiedKFold,
    TunedThresholdClassifierCV,
    cross_val_predict,
)
from sklearn.preprocessing import StandardScaler
from sklearn.utils.class_weight import compute_sample_weight

from benchmarks import plain_recipe
from helpers import method
from helpers.scores import bcr


@dataclass(frozen=True)
class Task:
    """Classes are numbered from 0. Only the recipe, which cannot find them, reads the shares."""

    X: pd.DataFrame
    y: np.ndarray
    X_test: pd.DataFrame
    true_shares: np.ndarray
    seed: int

    @property
    def binary(self) -> bool:
        return len(self.true_shares) == 2

    @property
    def folds(self) -> StratifiedKFold:
        return StratifiedKFold(5, shuffle=True, random_state=self.seed)

    def numbers(self, *, fill_gaps: bool) -> tuple[np.ndarray, np.ndarray]:
        train = pd.get_dummies(self.X, dtype=float)
        test = pd.get_dummies(self.X_test, dtype=float).reindex(columns=train.columns, fill_value=0)
        if fill_gaps:
            train, test = train.fillna(train.median()), test.fillna(train.median())
        return train.to_numpy(float), test.to_numpy(float)


@dataclass(frozen=True)
class Answer:
    predictions: np.ndarray | None = None
    guess: float = np.nan
    shares: np.ndarray | None = None
    interval: tuple[float, float] | None = None
    share_intervals: np.ndarray | None = None
    shift_p_value: float = np.nan


def solve(task: Task) -> Answer:
    result = method.solve(task.X, task.y, task.X_test, random_state=task.seed)
    return Answer(
        result.predictions,
        result.expected_bcr,
        np.array(list(result.test_shares.values())),
        result.interval,
        np.array(list(result.test_share_intervals.values())),
        result.label_shift.p_value,
    )


def tuned_threshold(task: Task) -> Answer:
    X, X_test = task.numbers(fill_gaps=False)
    if task.binary:
        trees = HistGradientBoostingClassifier(random_state=task.seed)
        tuned = TunedThresholdClassifierCV(trees, cv=task.folds).fit(X, task.y)
        return Answer(tuned.predict(X_test), tuned.best_score_)
    trees = HistGradientBoostingClassifier(class_weight="balanced", random_state=task.seed)
    guess = bcr(task.y, cross_val_predict(trees, X, task.y, cv=task.folds))
    return Answer(trees.fit(X, task.y).predict(X_test), guess)


def extra_trees(task: Task) -> Answer:
    X, X_test = task.numbers(fill_gaps=True)
    forest = ExtraTreesClassifier(200, random_state=task.seed)
    held = cross_val_predict(forest, X, task.y, cv=task.folds, method="predict_proba")
    test = forest.fit(X, task.y).predict_proba(X_test)
    if task.binary:
        false_rate, true_rate, cuts = roc_curve(task.y, held[:, 1])
        cut = cuts[np.argmax(true_rate - false_rate)]
        return Answer((test[:, 1] >= cut).astype(int), bcr(task.y, held[:, 1] >= cut))
    sizes = np.bincount(task.y)
    return Answer((test / sizes).argmax(axis=1), bcr(task.y, (held / sizes).argmax(axis=1)))


def recipe(task: Task) -> Answer:
    if not task.binary:
        return Answer()
    X, X_test = task.numbers(fill_gaps=False)
    return Answer(plain_recipe.fit_predict(X, task.y, X_test, task.true_shares[1]))


def flaml(task: Task) -> Answer:
    from flaml import AutoML
    from flaml.automl import model

    model.SKLEARN_VERSION = "1.9"  # FLAML 2.8 compares versions as text, so 1.10 counts as old

    def bcr_loss(X_val, y_val, model, *_, **__):  # type: ignore[no-untyped-def]
        return 1 - bcr(y_val, model.predict(X_val)), {}

    X, X_test = task.numbers(fill_gaps=True)
    search = AutoML(time_budget=20, metric=bcr_loss, eval_method="cv", n_jobs=1, verbose=0)
    weights = compute_sample_weight("balanced", task.y)
    search.fit(X, task.y, task="classification", sample_weight=weights, seed=task.seed)
    return Answer(search.predict(X_test), 1 - search.best_loss)


def quapy(name: str, task: Task) -> Answer:
    from quapy.method import aggregative

    X, X_test = task.numbers(fill_gaps=True)
    scaler = StandardScaler().fit(X)
    counter = getattr(aggregative, name)(LogisticRegression(max_iter=1000))
    counter.fit(scaler.transform(X), task.y)
    return Answer(shares=counter.predict(scaler.transform(X_test)))


METHODS: dict[str, Callable[[Task], Answer]] = {
    "solve": solve,
    "tuned_threshold": tuned_threshold,
    "extra_trees": extra_trees,
    "recipe": recipe,
    "flaml": flaml,
    **{f"quapy_{name}": partial(quapy, name) for name in ("EMQ", "PACC", "KDEyML")},
}
