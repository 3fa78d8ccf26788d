"""A progress bar that Jupyter does not paint red."""

import sys
from collections.abc import Iterable

from tqdm import tqdm


def progress[Step](steps: Iterable[Step], label: str, total: int | None = None) -> Iterable[Step]:
    """The same steps, with a bar that fills as they pass."""
    return tqdm(steps, label, total, file=sys.stdout, bar_format="{l_bar}{bar:20}| {n}/{total}")
