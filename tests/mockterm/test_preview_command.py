import json

import pytest
from click.testing import CliRunner

from mockterm.cli import main
from tests.support.templates import template


def preview(command):
    return CliRunner().invoke(main, ["preview", *command.split()])


def test_json_has_the_parameters_and_keys():
    result = json.loads(preview("bayes-tpr-fpr --set tpr=0.99 --set fpr=1/100 --set rate=1e-3 --json").output)
    assert (result["id"], result["parameters"]["rate"]) == ("bayes-tpr-fpr", 0.001)
    assert result["parts"]["precision"] == {
        "kind": "number",
        "reference": "11/122",
        "value": pytest.approx(11 / 122),
    }


def test_answers_are_marked_together_with_follow_through():
    command = "bayes-tpr-fpr --set tpr=0.9 --set fpr=0.05 --set rate=0.02 --answer flagged=0.018"
    parts = json.loads(preview(f"{command} --json").output)["parts"]
    assert (parts["flagged"]["verdict"], parts["flagged"]["score"]) == ("incorrect", 0)
    assert "true positives only" in parts["flagged"]["message"]
    assert "verdict" not in parts["precision"]

    output = preview(f"{command.replace('0.018', '0.09')} --answer precision=p=0.2").output
    assert "flagged: incorrect." in output
    assert "precision: correct. Follow-through" in output


def test_a_written_answer_is_left_for_a_person():
    result = json.loads(preview("two-gaussian-mixture-model --answer design=Words --json").output)
    assert result["parts"]["design"]["verdict"] == "unmarked"


def test_a_seed_decides_the_variant():
    first, again, other = (preview(f"bayes-tpr-fpr --seed {seed} --json").output for seed in (1, 1, 2))
    assert first == again != other


def test_blind_leaves_out_keys_mistakes_reasons_and_the_solution():
    whole, blind = (preview(f"beta-prior-map --seed 1 {flag}").output for flag in ("", "--blind"))
    for secret in "Key:", "Mistake ", "Reason for", "## Solution":
        assert secret in whole
        assert secret not in blind


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("newton-stp", "Did you mean newton-step?"),
        ("newton-step --set c=1", "There is no parameter `c`"),
        ("newton-step --set a", "name=value"),
        ("newton-step --answer w3=1", "The parts are: gradient, curvature, w1, w2"),
        ("newton-step --answer w1=1 --answer w1=2", "answered twice"),
    ],
)
def test_a_slip_in_the_command_is_named(command, cause):
    result = preview(command)
    assert result.exit_code != 0
    assert cause in result.output


def test_a_broken_file_gets_its_line(tmp_path):
    (tmp_path / "q.md").write_text(template("answer = number(b)"))
    assert "q.md:7: Unknown name `b`" in preview(str(tmp_path / "q.md")).output
