"""Loads the model-labelled cases; `cases/README.md` gives their format."""

import json
from dataclasses import dataclass
from pathlib import Path

from grading import Form, Key, Kind

FOLDER = Path(__file__).parent / "cases"
VERDICTS = {"+": "correct", "-": "incorrect", "?": "invalid"}


@dataclass(frozen=True)
class Case:
    id: str
    key: Key
    answer: str
    verdicts: tuple[str, ...]  # the expected one first


def samples() -> list[Case]:
    rows = map(json.loads, (FOLDER / "samples.jsonl").read_text(encoding="utf-8").splitlines())
    return [
        Case(
            row["id"],
            Key(Form(Kind(row["kind"]), row.get("variables", {})), row["reference"]),
            row["answer"],
            (row["verdict"], "invalid") if row.get("may_ask") else (row["verdict"],),
        )
        for row in rows
    ]


def table(path: Path) -> list[Case]:
    cases = []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        sign, text = line[0], line[2:]
        if sign == "@":
            kind, reference, *declared = text.split(" :: ")
            variables = dict(pair.split("=") for pairs in declared[:1] for pair in pairs.split("; "))
            independent = tuple(name for names in declared[1:] for name in names.split())
            key = Key(Form(Kind(kind), variables, independent=independent), reference)
        elif sign != "#":
            answer = text.replace("⏎", "\n").replace("⇥", "\t")
            cases.append(Case(f"{path.stem}:{number}", key, answer, (VERDICTS[sign],)))
    return cases


def all_cases() -> list[Case]:
    return samples() + [case for path in sorted(FOLDER.glob("*.txt")) for case in table(path)]
