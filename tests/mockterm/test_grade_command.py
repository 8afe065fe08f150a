import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from mockterm.cli import main

SAMPLES = Path(__file__).parents[1] / "grading" / "cases" / "samples.jsonl"
GOOD = {"id": "good", "kind": "number", "reference": "1/2", "answer": "½"}


def grade(data):
    result = CliRunner().invoke(main, ["grade", "-"], input=data)
    assert result.exit_code == 0, result.output
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_each_sample_gets_its_verdict_in_order():
    rows = [json.loads(line) for line in SAMPLES.read_bytes().splitlines()]
    output = CliRunner().invoke(main, ["grade", str(SAMPLES)]).stdout
    for row, result in zip(rows, map(json.loads, output.splitlines()), strict=True):
        assert list(result) == ["id", "verdict", "message"]
        assert result["id"] == row["id"]
        assert result["verdict"] in (row["verdict"], row.get("may_ask") and "invalid")


@pytest.mark.parametrize(
    ("fields", "verdict"),
    [
        ({"verdict": "incorrect", "may_ask": True}, "correct"),
        ({"answer": " "}, "invalid"),
        ({"answer": "\ud800"}, "invalid"),
        ({"reference": 0.1, "answer": "1/10", "exact": True}, "correct"),
        ({"answer": 0.501, "exact": True}, "incorrect"),
        ({"answer": "0.54", "tolerance": 0.1}, "correct"),
        ({"answer": "sqrt(1/4)", "without": ["sqrt"]}, "invalid"),
        ({"kind": "all_that_apply", "options": 3, "reference": "0,1", "answer": "0"}, "incorrect"),
    ],
)
def test_optional_fields(fields, verdict):
    assert grade(json.dumps(GOOD | fields))[0]["verdict"] == verdict


BAD_FIELDS = [
    {"kind": "essay"},
    {"kind": ["number"]},
    {"reference": "1/"},
    {"reference": None},
    {"answer": ["1"]},
    {"variables": ["x"]},
    {"variables": {"x": 1}},
    {"variables": {"x": "purple"}},
    {"tolerance": -1},
    {"exact": "yes"},
    {"without": "sqrt"},
]


@pytest.mark.parametrize(
    "line", ["{", "[1]", "[" * 100_000, *(json.dumps(GOOD | bad) for bad in BAD_FIELDS)], ids=str.__len__
)
def test_a_bad_row_is_an_error_and_the_next_goes_on(line):
    bad, good = grade(f"\n{line}\n{json.dumps(GOOD)}")
    assert (bad["verdict"], good["verdict"]) == ("error", "correct")
    assert bad["message"].startswith("Line 2: ")
    assert "grader failed" not in bad["message"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(encoding):
    line = json.dumps(GOOD, ensure_ascii=False)
    assert [row["verdict"] for row in grade(f"{line}\r\n\r\n{line}".encode(encoding))] == ["correct"] * 2


def test_a_row_is_answered_before_the_next_is_read_and_without_heavy_imports():
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-c",
        "from mockterm.cli import main; main()",
        "grade",
        "-",
    ]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        print(json.dumps(GOOD), file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["verdict"] == "correct"
        imports = process.communicate()[1]
    assert not any(name in imports for name in ("django", "sympy", "numpy"))
