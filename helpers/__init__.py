"""The code behind the shiftlab lessons. `helpers.solve` chains all that they teach."""

# Loaded on first use, so that `shiftlab --help` does not wait for scikit-learn.
lazy from helpers.method import solve
lazy from helpers.reading import read_table

__all__ = ["read_table", "solve"]
