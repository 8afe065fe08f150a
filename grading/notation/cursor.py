"""The parser's place among the tokens, and what it says when they are not what it expects."""

from collections.abc import Sequence

from grading.arithmetic.functions import COMPARISONS
from grading.errors import Unreadable, quote
from grading.notation.tokens import CLOSERS, Token

DEEPEST = 50
_AS_TYPED = {"⟦": r"\begin{bmatrix}", "⟧": r"\end{bmatrix}"}


class Cursor:
    def __init__(self, text: str, tokens: Sequence[Token]) -> None:
        self.text = text
        self._tokens = tokens
        self.index = 0
        self.next = self.last = tokens[0]
        self.depth = 0

    def take(self) -> Token:
        self.last = self.next
        self.index = min(self.index + 1, len(self._tokens) - 1)
        self.next = self._tokens[self.index]
        return self.last

    def peek(self, ahead: int) -> Token:
        """The token so many after the next."""
        return self._tokens[min(self.index + ahead, len(self._tokens) - 1)]

    def inside_brackets(self) -> Sequence[Token]:
        """What the brackets that open at the next token hold."""
        depth = 0
        for position in range(self.index, len(self._tokens)):
            kind = self._tokens[position].kind
            depth += (kind in CLOSERS) - (kind in CLOSERS.values())
            if depth == 0:
                return self._tokens[self.index + 1 : position]
        return ()

    def skip(self, kind: str) -> bool:
        found = self.next.kind == kind
        if found:
            self.take()
        return found

    def descend(self) -> None:
        self.depth += 1
        if self.depth > DEEPEST:
            raise Unreadable("This is nested too deeply to judge. Simplify it.")

    def since(self, token: Token) -> str:
        """The text from `token` to the last one taken."""
        return self.text[token.start : self.last.end].strip()

    def taken_since(self, index: int) -> Sequence[Token]:
        return self._tokens[index : self.index]

    def close(self, opener: Token) -> None:
        closer = CLOSERS.get(opener.kind, opener.kind)
        if self.skip(closer):
            return
        if self.next.kind != "end" and self.next.kind not in CLOSERS.values():
            raise self.unexpected()
        opened = quote(self.text[opener.start : self.next.end].replace("⟦", _AS_TYPED["⟦"]))
        raise Unreadable(
            f"The bracket that opens {opened} is not closed. Add “{_AS_TYPED.get(closer, closer)}”."
        )

    def missing_operand(self) -> Unreadable:
        before = self.text[: self.next.start].strip()
        if before:
            return Unreadable(f"Something is missing after {quote(before[-20:])}. Add a number or a name.")
        if self.next.kind == "end":
            return Unreadable("There is no answer here yet.")
        return Unreadable(f"An answer cannot start with {quote(self.text[self.next.start : self.next.end])}.")

    def unexpected(self) -> Unreadable:
        token = self.next
        found, place = (
            quote(self.text[token.start : token.end] or token.value),
            quote(self.text[: token.end][-20:]),
        )
        if token.kind in CLOSERS.values():
            return Unreadable(f"The last bracket of {place} was never opened. Remove it, or add its partner.")
        if token.kind in COMPARISONS:
            return Unreadable(
                f"{found} is out of place at the end of {place}. An indicator is written 1[z > 0]."
            )
        if token.kind in (",", ";", "word"):
            advice = " In a calculation, write numbers as 2.5 or 10000." if token.kind == "," else ""
            return Unreadable(f"Give one answer: {found} at the end of {place} starts another.{advice}")
        return Unreadable(f"{found} is out of place at the end of {place}. Remove it.")
