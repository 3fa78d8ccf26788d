"""The machinery of running a course. Lessons use `check`, `hint` and `solution` from it."""

# Loaded on first use, as the command line lives in this package and must start quickly.
lazy from helpers.course.checks import check
lazy from helpers.course.hints import hint, solution

__all__ = ["check", "hint", "solution"]
