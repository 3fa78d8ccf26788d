"""What a contest's folder holds, and the record that lets a later release grade it."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from helpers.errors import InputError

FORMAT = 1
RECORD, HANDOUT, PRIVATE = "contest.json", "handout", "private"
TRUTH, BASELINE = f"{PRIVATE}/truth.csv", f"{PRIVATE}/baseline"


@dataclass(frozen=True)
class Contest:
    """The rules of one contest. `train`, `labels` and `test` name files in the handout."""

    problem: str
    score: str
    classes: list[str]
    commonest: str
    test_rows: int
    target: str
    train: str
    labels: str | None
    test: str

    @property
    def with_guess(self) -> bool:
        return self.score == "P"

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT} | asdict(self), indent=2, ensure_ascii=False) + "\n"


def load(folder: Path) -> Contest:
    path = folder / RECORD
    if not path.is_file():
        raise InputError(f"{folder} has no {RECORD}. Give the folder that `contest new` made.")
    try:
        fields = json.loads(path.read_bytes())
        if fields.pop("format") <= FORMAT:
            return Contest(**fields)
    except ValueError, TypeError, KeyError, AttributeError:
        raise InputError(f"{path} is damaged. Restore it from a copy.") from None
    raise InputError(f"{folder} was made by a newer shiftlab. Upgrade to grade it.")
