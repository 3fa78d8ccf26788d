"""`check`, which tells a student whether an exercise is not tried, not yet right, or right."""

import inspect
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

import numpy as np

COURSE = Path(__file__).parent
NOT_TRIED = "Not tried, or `return` is missing: your function gives nothing back."


@dataclass(frozen=True)
class Exercise:
    """A function to write. It is compared with `right` on every case, then with each mistake.

    `view` turns an answer into what is compared, such as the spread of random draws, and
    `viewed` names that in the message. `otherwise` is said when no mistake fits.
    `also_right` follows another convention, and is accepted too.
    """

    right: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: Mapping[str, Callable[..., Any]]
    view: Callable[[Any], Any] = field(default=lambda answer: answer)
    viewed: str = "you return"
    tolerance: float = 1e-6
    otherwise: str = ""
    also_right: Callable[..., Any] | None = None

    def judge(self, attempt: Any) -> str:
        if not callable(attempt):
            return "Not yet: give `check` the function itself, with no brackets after its name."
        answers = []
        for case in self.cases:
            try:
                answers.append(attempt(*deepcopy(case)))
            except Exception as error:
                return f"Not yet: {self._given(case)} your code stops. {_describe(error)}"
        if all(answer is None or answer is ... for answer in answers):
            return NOT_TRIED
        if self.also_right and self._matches(answers, self.also_right):
            return "Right."
        for case, answer in zip(self.cases, answers):
            wanted = self.right(*deepcopy(case))
            if not self._agree(answer, wanted):
                got, should = (_show(self._seen(value)) for value in (answer, wanted))
                found = f"{self._given(case)} {self.viewed} {got}, and it should be {should}."
                return f"Not yet: {found} {self._diagnose(answers)}".strip()
        return "Right."

    def _diagnose(self, answers: list[Any]) -> str:
        fitting = (advice for advice, way in self.mistakes.items() if self._matches(answers, way))
        return next(fitting, self.otherwise)

    def _matches(self, answers: list[Any], function: Callable[..., Any]) -> bool:
        with np.errstate(all="ignore"):
            theirs = (function(*deepcopy(case)) for case in self.cases)
            return all(map(self._agree, answers, theirs, strict=True))

    def _seen(self, answer: Any) -> Any:
        try:
            seen = np.asarray(self.view(answer))
            return seen.astype(float) if seen.dtype.kind in "biuf" else seen
        except TypeError, ValueError, IndexError, KeyError, AttributeError:
            return answer

    def _agree(self, answer: Any, wanted: Any) -> bool:
        got, should = self._seen(answer), self._seen(wanted)
        if not isinstance(got, np.ndarray) or got.shape != should.shape:
            return False
        if got.dtype.kind == should.dtype.kind == "f":
            return np.allclose(got, should, self.tolerance, 1e-9, equal_nan=True)
        return got.tolist() == should.tolist()

    def _given(self, case: tuple[Any, ...]) -> str:
        names = inspect.signature(self.right).parameters
        text = ", ".join(f"{name} = {_show(value)}" for name, value in zip(names, case))
        return f"for {text}" if len(text) < 110 and "…" not in text else "on the check's own data"


@dataclass(frozen=True)
class Inspection:
    """An open task with many right answers. `fault` says what is wrong with one, if anything.

    `mistakes` holds wrong attempts, each under words that its message must contain.
    """

    fault: Callable[[Any], str | None]
    mistakes: Mapping[str, Any]

    def judge(self, attempt: Any) -> str:
        try:
            return self.fault(attempt) or "Right."
        except Exception as error:
            return f"Not yet: the check could not use your answer. {_describe(error)}"


@dataclass(frozen=True)
class Quiz:
    """The right letter for each question, and what to think about after a wrong one."""

    answers: str
    nudges: Sequence[str]

    def judge(self, attempt: Any) -> str:
        if not isinstance(attempt, Mapping):
            return 'Not yet: give a letter for each question, like {1: "a", 2: "b"}.'
        given = [
            str(attempt.get(n + 1, "?")).strip("(). ").lower() for n in range(len(self.nudges))
        ]
        if set(given) <= {"?", ""}:
            return 'Not tried: put a letter in place of each "?".'
        wrong = [
            f"  Question {n + 1}: {'no answer so far.' if letter in '?' else self.nudges[n]}"
            for n, letter in enumerate(given)
            if letter != self.answers[n]
        ]
        return "\n".join(["Not yet:", *wrong]) if wrong else "Right."


Check = Exercise | Inspection | Quiz


def check(name: str, attempt: Any) -> None:
    """Say how the attempt at this exercise stands. A wrong answer never stops the notebook."""
    from helpers.course.exercises import EXERCISES

    if name not in EXERCISES:
        close = get_close_matches(str(name), EXERCISES, n=1)
        print(f"No exercise is named {name!r}.", *(f"Did you mean {c!r}?" for c in close))
        return
    with warnings.catch_warnings(action="ignore"):  # the verdict says more than a red box would
        verdict = EXERCISES[name].judge(attempt)
    print(verdict + ("" if verdict == "Right." else f'\nFor help, run hint("{name}").'))


def _describe(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    theirs = (frame.line for frame in frames if not frame.filename.startswith(str(COURSE)))
    line = next(theirs, None)
    reason = str(error).partition("\n")[0]
    return f"{type(error).__name__}: {reason}" + (f"\n  in: {line}" if line else "")


def _show(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        if value.ndim == 0:
            return f"{value:.4g}"
        if value.size > 12:
            first = ", ".join(f"{v:.3g}" for v in value.ravel()[:4])
            return f"[{first}, …] of shape {value.shape}"
        return f"[{', '.join(_show(np.asarray(item)) for item in value)}]"
    text = " ".join(repr(value.tolist() if isinstance(value, np.ndarray) else value).split())
    return text if len(text) < 80 else f"a {type(value).__name__}…"
