"""The leaderboard as one page to project, which asks the network for nothing."""

import math
from dataclasses import dataclass

from helpers.course.contest.record import Contest
from helpers.course.contest.standings import Standing, Z
from helpers.course.contest.templates import render

STEPS = (0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5)


@dataclass(frozen=True)
class Axis:
    ticks: list[float]

    @classmethod
    def around(cls, values: list[float]) -> Axis:
        """A few round ticks that enclose the values, within 0–1."""
        low, high = min(max(min(values), 0), 0.999), min(max(values), 1)
        high = max(high, low + 0.001)
        for step in STEPS:
            span = range(math.floor(low / step), math.ceil(high / step) + 1)
            if len(span) <= (6 if step >= 0.05 else 5):  # finer ticks have longer labels
                break
        return cls([round(tick * step, 3) for tick in span])

    def at(self, value: float) -> float:
        """How far along the axis a value lies, in percent."""
        share = (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])
        return round(100 * min(max(share, 0), 1), 1)


def page(lines: list[Standing], contest: Contest, title: str) -> str:
    # The constant baseline, far below the rest, would squeeze everyone into a corner.
    shown = [line for line in lines if line.rank or (line.baseline and line.sigma)]
    values = [
        value
        for line in shown
        if line.bcr is not None and line.sigma is not None
        for value in (line.bcr - Z * line.sigma, line.bcr + Z * line.sigma, line.guess)
        if value is not None
    ]
    axis = Axis.around(values or [0, 1])
    return render("page.html", lines=lines, contest=contest, title=title, axis=axis, z=Z)
