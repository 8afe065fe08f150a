"""Reads YAML as nodes, so that every fault has a line and no word is mistaken for a boolean."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches

import yaml

from questions.format.problem import Problem

MAX_NESTING = 20
PAST_UNICODE = re.compile(r"\\U(?!000|0010)[0-9A-Fa-f]{8}")
PLAINER_CAUSES = {
    r"character '\t'": "there is a tab here. Use spaces",
    "character '`'": "nothing can start with a backtick. Remove any ``` lines, or put the text in quotes",
}


@dataclass(frozen=True)
class Field:
    """One value in a YAML document that starts on `first_line` of its file."""

    node: yaml.Node
    first_line: int

    @property
    def line(self) -> int:
        return self.first_line + self.node.start_mark.line

    @property
    def is_mapping(self) -> bool:
        return isinstance(self.node, yaml.MappingNode)

    @property
    def is_list(self) -> bool:
        return isinstance(self.node, yaml.SequenceNode)

    @property
    def is_quoted(self) -> bool:
        return isinstance(self.node, yaml.ScalarNode) and bool(self.node.style)

    def text(self, what: str) -> str:
        if not isinstance(self.node, yaml.ScalarNode):
            raise Problem(self.line, f"{what} must be a single value. Put text with a colon in quotes.")
        if not self.node.value.strip():
            raise Problem(self.line, f"{what} is empty.")
        return self.characters(what).strip()

    def characters(self, what: str) -> str:
        """An escape can spell what no database stores. An emoji that is spelled as two halves is joined."""
        with suppress(UnicodeDecodeError):
            text = str(self.node.value).encode("utf-16", "surrogatepass").decode("utf-16")
            if "\0" not in text:
                return text
        raise Problem(self.line, f"{what} has a backslash escape that is not a character.")

    def whole_number(self, what: str, most: int) -> int:
        text = self.text(what)
        if not (text.isdecimal() and len(text) < 10 and 1 <= int(text) <= most):
            raise Problem(self.line, f"{what} must be a whole number from 1 to {most}, not `{text[:40]}`.")
        return int(text)

    def items(self, what: str) -> list["Field"]:
        if not self.is_list or not self.node.value:
            raise Problem(self.line, f"{what} must be a list with something in it, such as [a, b].")
        return [Field(node, self.first_line) for node in self.node.value]

    def mapping(self, what: str) -> dict[str, "Field"]:
        if not self.is_mapping:
            raise Problem(self.line, f"{what} must be written as `name: value` pairs.")
        fields = {}
        for key_node, node in self.node.value:
            key = Field(key_node, self.first_line)
            name = key.text("A name")
            if name in fields:
                raise Problem(key.line, f"`{name}` is given twice.")
            fields[name] = Field(node, self.first_line)
        return fields

    def record(self, what: str, required: Collection[str], optional: Collection[str]) -> dict[str, "Field"]:
        """A mapping with fixed names, in any letter case."""
        known = [*required, *optional]
        fields = {}
        for name, field in self.mapping(what).items():
            if name.lower() not in known:
                close = get_close_matches(name.lower(), known, n=1)
                advice = f"Did you mean `{close[0]}`?" if close else f"It can have: {', '.join(known)}."
                raise Problem(field.line, f"{what} has no setting `{name}`. {advice}")
            fields[name.lower()] = field
        for name in required:
            if name not in fields:
                raise Problem(self.line, f"{what} needs `{name}`.")
        return fields


def plain_spaces(text: str) -> str:
    """Text pasted from a web page has no-break spaces, which neither YAML nor Python takes for spaces."""
    return text.replace("\N{NO-BREAK SPACE}", " ")


def read_yaml(text: str, first_line: int = 1) -> Field:
    text = plain_spaces(text)
    try:
        _refuse_unbounded(text, first_line)
        node = yaml.compose(text, Loader=yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        if quote := _unclosed_quote(text, error):
            raise Problem(first_line + quote.line, "Bad YAML: a quote here is never closed.") from error
        # An unclosed bracket, or a missing colon, is noticed lines later than it is made.
        unclosed = error.context_mark if re.search("flow|simple key", error.context or "") else None
        mark = unclosed or error.problem_mark
        cause = ", ".join(filter(None, [error.context, error.problem]))
        cause = next((advice for sign, advice in PLAINER_CAUSES.items() if sign in cause), cause)
        raise Problem(first_line + (mark.line if mark else 0), f"Bad YAML: {cause}.") from error
    except yaml.YAMLError as error:
        raise Problem(first_line, f"Bad YAML: {str(error).splitlines()[0]}.") from error
    except (ValueError, OverflowError) as error:  # PyYAML does not check the number in an escape
        escape = PAST_UNICODE.search(text)
        line = first_line + text.count("\n", 0, escape.start() if escape else 0)
        raise Problem(line, "Bad YAML: a backslash escape here is not a character.") from error
    if node is None:
        raise Problem(first_line, "There are no settings here.")
    return Field(node, first_line)


def _unclosed_quote(text: str, error: yaml.MarkedYAMLError) -> yaml.Mark | None:
    """It runs on to the end of the text, or to a quote on the later line where the error is noticed."""
    if error.context == "while scanning a quoted scalar":
        return error.context_mark
    noticed = {mark.line for mark in (error.context_mark, error.problem_mark) if mark}
    with suppress(yaml.YAMLError):
        for token in yaml.scan(text, Loader=yaml.BaseLoader):
            is_quoted = isinstance(token, yaml.ScalarToken) and token.style in ("'", '"')
            if is_quoted and token.start_mark.line < token.end_mark.line and token.end_mark.line in noticed:
                start: yaml.Mark = token.start_mark
                return start
    return None


def _refuse_unbounded(text: str, first_line: int) -> None:
    """Aliases and deep nesting let a few lines stand for more data than fits in memory."""
    depth = 0
    for event in yaml.parse(text, Loader=yaml.BaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        line = first_line + (event.start_mark.line if event.start_mark else 0)
        if isinstance(event, yaml.AliasEvent):
            raise Problem(line, "YAML aliases (`*name`) are not supported. Write the value out.")
        if depth > MAX_NESTING:
            raise Problem(line, f"The settings are nested more than {MAX_NESTING} deep.")
