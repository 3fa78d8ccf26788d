"""`solve` as a whole, and its learners against scikit-learn."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from helpers import learners, linear, recipe, solve
from helpers.datasets import galaxies
from helpers.errors import InputError
from helpers.features import Encoder
from helpers.scores import bcr
from helpers.stack import LEARNERS, fit_stack


def blobs(sizes, seed=0, apart=2.0):
    rng, y = np.random.default_rng(seed), np.repeat(np.arange(len(sizes)), sizes)
    return rng.normal(size=(len(y), 6)) + apart * np.eye(len(sizes), 6)[y], y


def encoded(X):
    return Encoder(pd.DataFrame(X))(pd.DataFrame(X))


def test_the_sky_is_solved_on_average_over_surveys():
    scores, guesses = [], []
    for seed in range(1, 6):
        sky = galaxies.simulate(random_state=seed, n_test=6000)
        result = solve(sky.X, sky.y, sky.X_test, metric="accuracy", test_shares="equal")
        scores.append(np.mean(result.predictions == sky.y_test))
        guesses.append(result.expected_accuracy)
    assert np.mean(scores) > 0.89
    assert np.mean(guesses) == pytest.approx(np.mean(scores), abs=0.02)


def test_accuracy_follows_the_test_shares_and_bcr_does_not():
    (X, y), (X_test, truth) = blobs([300, 300], apart=1), blobs([1900, 100], 1, apart=1)
    for_bcr, for_accuracy = (solve(X, y, X_test, metric=m) for m in ("bcr", "accuracy"))
    assert bcr(truth, for_bcr.predictions) > bcr(truth, for_accuracy.predictions) + 0.1
    assert np.mean(for_accuracy.predictions == truth) > 0.93 > np.mean(for_bcr.predictions == truth)
    assert "points" in str(for_accuracy)
    assert for_bcr.expected_accuracy is None


def test_text_gaps_and_unseen_values():
    rng = np.random.default_rng(0)
    y = rng.choice(["rare", "usual"], 600, p=[0.2, 0.8])
    colour = np.where((y == "rare") ^ (rng.random(600) < 0.1), "red", "blue")
    X = pd.DataFrame({"colour": colour, "size": rng.normal(size=600), "wet": rng.random(600) < 0.5})
    X.loc[::7, "size"], X.loc[599, "colour"], X.loc[598, "size"] = np.nan, "green", 1e300
    result = solve(X[:400], y[:400], X[400:])
    assert bcr(y[400:], result.predictions) > 0.8
    assert list(result.test_shares) == list(result.test_share_intervals) == ["rare", "usual"]


@pytest.mark.parametrize("n_classes", [2, 4])
def test_pure_noise_is_guessed_as_chance(n_classes):
    def guess(seed):
        X, y = blobs([400] + [60] * (n_classes - 1), seed, apart=0)
        return solve(X, y, blobs([500], seed + 99, apart=0)[0]).expected_bcr

    assert np.mean([guess(seed) for seed in range(4)]) == pytest.approx(1 / n_classes, abs=0.04)


def test_an_absent_class_is_pointed_out():
    result = solve(*blobs([200, 200, 200]), blobs([300, 300, 0], 1)[0])
    assert result.test_share_intervals[2][0] == 0
    assert "may hold no 2" in str(result)


def test_a_rejected_shift_or_wrong_shares_withdraw_the_guess():
    (X, y), (X_test, _) = blobs([500, 100]), blobs([800, 200], 1)
    assert "cannot be trusted" not in str(solve(X, y, X_test, test_shares={0: 0.8, 1: 0.2}))
    assert "cannot be trusted" in str(solve(X, y, X_test + np.eye(6)[5]))
    assert "contradict the shares" in str(solve(X, y, X_test, test_shares="equal"))


@settings(max_examples=12, deadline=None)
@given(st.lists(st.integers(5, 40), min_size=2, max_size=5), st.integers(1, 30), st.integers(0, 6))
def test_any_small_table_gets_a_sound_and_repeatable_answer(sizes, n_test, apart):
    (X, y), X_test = blobs(sizes, apart=apart), blobs([n_test], 1, apart)[0]
    result = solve(X, y, X_test)
    assert len(result.predictions) == n_test
    assert 0 <= result.interval[0] <= result.expected_bcr <= result.interval[1] <= 1
    assert sum(result.test_shares.values()) == pytest.approx(1)
    for label, (low, high) in result.test_share_intervals.items():
        assert 0 <= low <= result.test_shares[label] <= high <= 1
    again = solve(X, y, X_test)
    assert np.array_equal(again.predictions, result.predictions)
    assert json.dumps(again.to_dict(), allow_nan=False) == json.dumps(result.to_dict())


def test_rows_scored_in_blocks_keep_their_places():
    X_test, truth = blobs([30_000, 20_000], 1, apart=8)
    assert np.mean(solve(*blobs([50, 50], apart=8), X_test).predictions == truth) > 0.999


@pytest.mark.parametrize("wrong", [{"metric": "f1"}, {"random_state": -1}])
def test_wrong_settings_are_named(wrong):
    with pytest.raises(InputError, match=r"metric|seed"):
        solve(*blobs([9, 9]), blobs([3])[0], **wrong)


@pytest.mark.parametrize("name", LEARNERS)
def test_no_label_reaches_its_own_held_out_score(name):
    X, y = np.random.default_rng(0).normal(size=(400, 300)), np.arange(400) % 2
    held_out, score = LEARNERS[name](encoded(X), y, 0)
    assert roc_auc_score(y, held_out[:, 0]) < 0.6 < roc_auc_score(y, score(encoded(X))[:, 0])


def test_the_leave_one_out_formula_matches_refitting():
    X, y = blobs([20, 10])
    features = encoded(X)
    rows = learners.directions(features).astype(float)
    distances = np.square(rows[:, None] - rows).sum(axis=2)
    K = np.exp(-2.5 * distances / (distances.mean() + 2e-3))
    ridged = K + np.diag(0.5 / learners.softened_weights(y))
    others = [np.arange(30) != k for k in range(30)]
    slow = [K[k, o] @ np.linalg.solve(ridged[o][:, o], y[o]) for k, o in enumerate(others)]
    assert learners.kernel_ridge(features, y, 0)[0][:, 0] == pytest.approx(slow, abs=1e-3)


def test_the_logistic_fit_matches_scikit_learn_and_the_sparse_one_drops_noise():
    X, y = blobs([3000, 3000], apart=1)
    given = np.vstack([np.ones(6000), X.T]).astype("f4"), y.astype("f4"), np.ones(6000, "f4")
    wanted = LogisticRegression().fit(X, y).coef_[0]
    assert linear.logistic(*given, sparse=False)[1:] == pytest.approx(wanted, abs=0.01)
    assert linear.logistic(*given, sparse=True)[1:] == pytest.approx([-1, 1, 0, 0, 0, 0], abs=0.08)


def test_the_stack_listens_to_the_learner_that_knows():
    X, y = blobs([900, 100])
    says, _ = fit_stack([X[:, [1]], X[:, [5]], X[:, [0]]], y)
    assert says == pytest.approx([2, 0, 0], abs=0.4)


def test_the_recipes_trees_agree_with_scikit_learns():
    sky = galaxies.simulate(n_test=2000)
    ours = recipe.light_trees().fit(sky.X, sky.y)
    theirs = HistGradientBoostingClassifier(**ours.get_params()).fit(sky.X, sky.y)
    assert np.mean(ours.predict(sky.X_test) == theirs.predict(sky.X_test)) > 0.93
