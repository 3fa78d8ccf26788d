"""Run `solve` and its peers side by side on a folder of tasks, and print the comparison.

A task is a folder NAME-SEED with train.csv, test.csv and truth.csv; the label column is `label`.
Each run is stored as it ends, so a benchmark that was stopped goes on where it was.
"""

import argparse
import json
import time
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from tqdm import tqdm

from benchmarks import summary
from benchmarks.peers import METHODS, Answer, Task
from helpers.scores import bcr, p_score, sigma

FLAML_SEEDS = 5


def read_task(folder: Path, seed: int) -> tuple[Task, np.ndarray]:
    train = pd.read_csv(folder / "train.csv")
    y, classes = pd.factorize(train.pop("label"), sort=True)
    truth = classes.get_indexer(pd.read_csv(folder / "truth.csv")["label"])
    shares = np.bincount(truth, minlength=len(classes)) / len(truth)
    return Task(train, y, pd.read_csv(folder / "test.csv"), shares, seed), truth


def mark(answer: Answer, task: Task, truth: np.ndarray) -> dict[str, float]:
    marks = {"shift_p_value": answer.shift_p_value}
    if answer.predictions is not None:
        score = bcr(truth, answer.predictions, task.y)
        noise = sigma(truth, answer.predictions, task.y)
        marks |= {"bcr": score, "P": p_score(score, answer.guess, noise)}
        marks |= {"lean": answer.guess - score, "miss": abs(answer.guess - score)}
        if answer.interval is not None:
            marks["bcr_covered"] = float(answer.interval[0] <= score <= answer.interval[1])
    if answer.shares is not None:
        marks["share_error"] = np.abs(answer.shares - task.true_shares).mean()
    if answer.share_intervals is not None:
        low, high = answer.share_intervals.T
        marks["share_covered"] = np.mean((low <= task.true_shares) & (task.true_shares <= high))
    return marks


def run(tasks: Path, seeds: range, methods: list[str], results: Path, fresh: bool) -> pd.DataFrame:
    results.mkdir(parents=True, exist_ok=True)
    names = sorted({folder.name.rsplit("-", 1)[0] for folder in tasks.glob("*-*")})
    jobs = [
        (name, seed, method, results / f"{name}-{seed}-{method}.json")
        for seed in seeds
        for name in names
        for method in methods
        if method != "flaml" or seed in seeds[:FLAML_SEEDS]
    ]
    for name, seed, method, path in tqdm([job for job in jobs if fresh and not job[-1].exists()]):
        task, truth = read_task(tasks / f"{name}-{seed}", seed)
        start = time.perf_counter()
        with warnings.catch_warnings(action="default" if method == "solve" else "ignore"):
            answer = METHODS[method](task)
        row = {"task": name, "seed": seed, "method": method, "seconds": time.perf_counter() - start}
        path.write_text(json.dumps(row | mark(answer, task, truth)))
    return pd.DataFrame(json.loads(job[-1].read_text()) for job in jobs if job[-1].exists())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", type=Path)
    parser.add_argument("--seeds", type=int, nargs=2, default=(30, 49), metavar=("FIRST", "LAST"))
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=list(METHODS))
    parser.add_argument("--results", type=Path, default=Path("benchmarks/results"))
    parser.add_argument("--plot", type=Path, help="where to save the figure")
    parser.add_argument("--stored", action="store_true", help="run nothing: report stored runs")
    args = parser.parse_args()
    seeds = range(args.seeds[0], args.seeds[1] + 1)
    runs = run(args.tasks, seeds, args.methods, args.results, fresh=not args.stored)
    if "solve" in args.methods and len(args.methods) > 1:
        print(summary.tables(runs))
        if args.plot:
            summary.plot(runs, args.plot)


if __name__ == "__main__":
    main()
