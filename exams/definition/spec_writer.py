"""Writes an exam's YAML file, from the settings that the builder's form holds."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import yaml

from exams.definition.spec import DEFAULT_SCORE_RULE, Spec
from exams.definition.times import write_time


class _Dumper(yaml.SafeDumper):
    """Writes as a person would: lists indented, and text of several lines as a block."""

    yaml_implicit_resolvers = {}  # the reader takes every value as text, so none needs quotes to stay so

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow)

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        if "\x85" in value:
            style = '"'  # U+0085 is lost unless it is escaped
        elif "\n" in value:
            style = "|"
        else:
            style = None
        return super().represent_scalar(self.DEFAULT_SCALAR_TAG, value, style)

    def ignore_aliases(self, data: object) -> bool:
        return True


def settings_of(spec: Spec) -> dict[str, Any]:
    return {
        "title": spec.title,
        "kind": spec.kind.value if spec.is_assignment else None,
        "description": spec.description,
        "minutes": spec.minutes,
        "opens": spec.opens and write_time(spec.opens),
        spec.closing_setting: spec.closes and write_time(spec.closes),
        "late_credit": spec.late_credit,
        "late_days": spec.late_days,
        "attempts": spec.attempts,
        "counted_attempt": None if spec.counted_attempt == DEFAULT_SCORE_RULE else spec.counted_attempt.value,
        "show_marks": spec.show_marks and spec.show_marks.value,
        "show_solutions": spec.show_solutions and spec.show_solutions.value,
        "sections": [
            {
                "title": section.title,
                "questions": list(section.questions),
                "topics": list(section.topics),
                "pick": section.pick if section.topics or section.pick < len(section.questions) else None,
                "points": section.points,
            }
            for section in spec.sections
        ],
        "standard_formulas": "yes" if spec.standard_formulas else "",
        "formula_sheet": spec.formula_markdown,
    }


def write_source(settings: Mapping[str, Any]) -> str:
    given = _given(settings)
    given["sections"] = [_given(section) for section in settings["sections"]]
    for name in ("standard_formulas", "formula_sheet"):  # last, since a sheet is long
        if name in given:
            given[name] = given.pop(name)
    return yaml.dump(given, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=10_000)


def _given(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value}


def has_comments(source: str) -> bool:
    """Whether the file has comments, which `write_source` would lose. They lie between YAML's tokens."""
    tokens = pairwise(yaml.scan(source))
    return any("#" in source[one.end_mark.index : other.start_mark.index] for one, other in tokens)
