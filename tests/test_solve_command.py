"""`shiftlab solve`, from files to files."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from helpers.course.cli import main

RNG = np.random.default_rng(0)
Y = pd.Series(np.repeat(["None", "NA"], [80, 40]), name="label")
X, X_TEST = (
    pd.DataFrame({"a": RNG.normal(size=120) + 2 * (Y == "NA"), "b": RNG.normal(size=120)}).round(3)
    for _ in range(2)
)


@pytest.fixture
def solve(tmp_path, monkeypatch):
    """Run the command in a folder with clean files, and return the text of its two outputs."""
    monkeypatch.chdir(tmp_path)
    X.assign(label=Y).to_csv("train.csv", index=False)
    X_TEST.to_csv("test.csv", index=False)

    def run(line="train.csv test.csv"):
        assert main(["solve", *line.split(), "--out", "out"]) == 0
        return [Path("out", name).read_text("utf-8") for name in ("predictions.csv", "result.json")]

    return run


def test_writes_predictions_and_a_result(solve, capsys):
    predictions, result = solve()
    header, *rows = (line.split(",") for line in predictions.splitlines())
    index, labels = zip(*rows)
    assert (header, index) == (["", "label"], tuple(map(str, range(120))))
    assert Y.eq(list(labels)).mean() > 0.7
    assert json.loads(result)["test_shares"].keys() == {"None", "NA"}
    assert capsys.readouterr().out.startswith("Expected BCR")


def test_files_as_people_save_them_give_the_same_predictions(solve):
    clean, _ = solve()
    X.to_csv("x.csv.gz", sep=";", decimal=",", encoding="utf-8-sig")
    Y.set_axis(Y.index + 1).sample(frac=1, random_state=0).to_csv("y.csv", lineterminator="\r\n")
    X_TEST[["b", "a"]].rename(columns=str.upper).assign(Label="").to_csv("t.csv", sep="\t")
    predictions, result = solve("x.csv.gz t.csv --labels y.csv")
    assert predictions == clean
    assert json.loads(result)["left_out"] == {"Unnamed: 0": "row numbers"}


def test_ids_and_labels_come_back_as_given(solve):
    X.assign(Kind=Y.map({"None": "-1", "NA": "+1"})).to_csv("train.csv", index=False)
    ids = [f"{n:04}" for n in RNG.permutation(120)]
    X_TEST.assign(id=ids).to_csv("test.csv", index=False)
    solve("train.csv test.csv --target kind --metric accuracy --test-shares equal")
    written = pd.read_csv("out/predictions.csv", dtype=str)
    assert (written["Id"].tolist(), set(written["target"])) == (ids, {"-1", "+1"})


def test_labels_in_the_test_file_are_never_used(solve):
    clean = solve()
    X_TEST.assign(label=Y).to_csv("test.csv", index=False)
    assert solve() == clean


def test_a_giveaway_is_said_first(solve, capsys):
    X.assign(label=Y, copy=Y == "NA").to_csv("train.csv", index=False)
    solve("train.csv train.csv")
    assert capsys.readouterr().out.startswith("The column 'copy' alone predicts")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("test.csv test.csv", "test.csv has no column named label or target"),
        ("both.csv test.csv", "both.csv has both a label and a target"),
        ("train.csv narrow.csv", "narrow.csv has no column 'b'"),
        ("train.csv test.csv --target a", "train.csv: the column 'a' holds"),
        ("train.csv test.csv --test-shares NA=0.5,None=0.6", "sum to 1.1"),
        ("train.csv absent.csv", "absent.csv cannot be read"),
        ("train.csv predictions.csv", "predictions.csv is an input"),
        ("train.csv test.csv --out train.csv", "Cannot write in train.csv"),
    ],
)
def test_a_refusal_names_the_file_and_changes_nothing(solve, capsys, line, message):
    X.assign(label=Y, target=Y).to_csv("both.csv", index=False)
    X[["a"]].to_csv("narrow.csv", index=False)
    X_TEST.to_csv("predictions.csv", index=False)
    before = {path: path.read_bytes() for path in Path().iterdir()}
    assert main(["solve", *line.split()]) == 1
    assert message in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().iterdir()} == before
