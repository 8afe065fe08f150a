"""Reads the text of a formula into a tree, by recursive descent."""

import inspect
import re
from collections.abc import Mapping
from typing import NoReturn

from questions.importers.formulas.dialects import ZERO, Dialect
from questions.importers.formulas.tree import Formula, call
from questions.importers.numerals import number_in
from questions.importers.remarks import Unconvertible, quoted

MAX_TOKENS = 400
MAX_NESTING = 40
NUMBER = re.compile(r"(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?", re.ASCII)
OCTAL = re.compile(r"0\d+")
OTHER_TOKEN = re.compile(r"\w+|\*\*|[<>=!]=|<>|&&|\|\||.")


def parse(text: str, dialect: Dialect, variables: Mapping[str, Formula]) -> Formula:
    parser = _Parser(text, dialect, variables)
    formula = parser.expression()
    parser.expect("")
    return formula


class _Parser:
    def __init__(self, text: str, dialect: Dialect, variables: Mapping[str, Formula]) -> None:
        self.text, self.dialect, self.depth = text, dialect, 0
        self.variables = {**dialect.constants, **variables}
        self.ahead = self.tokens()[::-1]

    def tokens(self) -> list[str | Formula]:
        """Numbers and variables are formulas already. The empty token ends them."""
        text, tokens = self.text.strip(), list[str | Formula]()
        while text:
            if len(tokens) == MAX_TOKENS:
                self.refuse(f"is longer than the limit of {MAX_TOKENS} numbers, names and signs")
            if found := NUMBER.match(text):
                if self.dialect.is_php and OCTAL.fullmatch(found[0]):
                    self.refuse(f"has {found[0]}, which PHP takes for an octal number")
                tokens.append(number_in(found[0]))
            elif found := self.dialect.variable.match(text):
                if found[1] not in self.variables:
                    self.refuse(f"uses {quoted(found[1])}, which has no values")
                tokens.append(self.variables[found[1]])
            elif found := OTHER_TOKEN.match(text):
                tokens.append(found[0])
            text = text[found.end() if found else 1 :].lstrip()
        return [*tokens, ""]

    def expression(self) -> Formula:
        formula = self.operands(0)
        if not (self.dialect.is_php and self.takes("?")):
            return formula
        if_true = self.nested()
        self.expect(":")
        return call("if", formula, if_true, self.operands(0))  # PHP refuses a second `?` without brackets

    def operands(self, level: int) -> Formula:
        if level == len(self.dialect.signs):
            return self.signed()
        formula, signs = self.operands(level + 1), self.dialect.signs[level]
        while self.ahead[-1] in signs:
            formula = signs[str(self.ahead.pop())](formula, self.operands(level + 1))
        return formula

    def signed(self) -> Formula:
        if self.takes("+"):
            return self.signed()
        if self.takes("-"):
            return call("negative", self.signed())
        if self.dialect.is_php and self.takes("!"):
            return call("==", self.signed(), ZERO)
        formula = self.atom()
        if self.dialect.is_php and self.takes("**"):
            return call("**", formula, self.signed())
        return formula

    def atom(self) -> Formula:
        token = self.ahead.pop()
        if not isinstance(token, str):
            return token
        if token == "(":
            formula = self.nested()
            self.expect(")")
            return formula
        if not (token.isidentifier() and self.takes("(")):
            self.refuse_token(token)
        return self.function(token.lower())

    def function(self, name: str) -> Formula:
        if name not in self.dialect.functions:
            self.refuse(f"uses the function {quoted(name)}, which has no counterpart here")
        arguments = list[Formula]()
        while not self.takes(")"):
            if arguments:
                self.expect(",")
            arguments.append(self.nested())
        meaning = self.dialect.functions[name]
        try:
            inspect.signature(meaning).bind(*arguments)
        except TypeError:
            self.refuse(f"gives {name} the wrong number of arguments")
        return meaning(*arguments)

    def nested(self) -> Formula:
        self.depth += 1
        if self.depth > MAX_NESTING:
            self.refuse(f"nests more than the limit of {MAX_NESTING} brackets")
        formula = self.expression()
        self.depth -= 1
        return formula

    def takes(self, token: str) -> bool:
        is_next = self.ahead[-1] == token
        if is_next:
            self.ahead.pop()
        return is_next

    def expect(self, token: str) -> None:
        if not self.takes(token):
            self.refuse_token(self.ahead[-1])

    def refuse_token(self, token: str | Formula) -> NoReturn:
        if token == "^" and self.dialect.is_php:
            self.refuse("has ^, which is no power in Moodle. Write ** there, and export it again")
        if not isinstance(token, str):
            self.refuse("has two values with no sign between them")
        self.refuse(f"cannot be read at {quoted(token)}" if token else "stops short")

    def refuse(self, why: str) -> NoReturn:
        raise Unconvertible(f"The formula {quoted(self.text)} {why}.")
