"""What stands on each side of a placeholder in a formula.

Only what is listed here is known. Anything else is taken to bind tightly, so that it gets brackets.
"""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

from questions.latex import count_arguments


class Left(Enum):
    NOTHING = auto()  # the start, a relation, a comma or an opening bracket
    PLUS = auto()
    MINUS = auto()
    TIMES = auto()  # also ±, ∑ and ∫, after which a product needs no brackets either
    DIVIDE = auto()
    FACTOR = auto()
    ARGUMENT = auto()  # ^, _ or a command such as \frac, which takes the next thing whole
    TEXT = auto()  # the value is inside \text{...}
    UNKNOWN = auto()  # a function such as \ln, an operator such as d/dw, or anything else


class Right(Enum):
    NOTHING = auto()  # the end, a relation, a sign, a comma or a closing bracket
    NAME = auto()  # a variable or a function, which can do without a coefficient of 1
    BRACKET = auto()
    DIGIT = auto()
    FRACTION = auto()
    SCRIPT = auto()  # a power, an index, a prime or a factorial
    UNKNOWN = auto()


def _commands(names: str) -> set[str]:
    return {f"\\{name}" for name in names.split()}


GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho "
    "sigma tau upsilon phi varphi chi psi omega Gamma Theta Lambda Xi Pi Sigma Phi Psi Omega ell"
)
SEPARATORS = {*"=<>,;:&≤≥≠≈", r"\\"} | _commands(
    "approx le leq leqslant ge geq geqslant lt gt ne neq ll gg equiv sim simeq propto coloneqq in notin "
    "subset subseteq succ succeq prec preceq to gets mapsto leftarrow rightarrow Rightarrow Leftrightarrow "
    "xrightarrow implies iff mid colon quad qquad over choose hline"
)
OPENINGS = {"(", "[", r"\{"} | _commands("langle lfloor lceil lvert lVert lbrace lbrack")
CLOSINGS = {")", "]", r"\}"} | _commands("rangle rfloor rceil rvert rVert rbrace rbrack")
BARS = {"|", r"\|"} | _commands("vert Vert")
PLUS_OR_MINUS = _commands("pm mp")
TIMES = {*"*·×"} | _commands("cdot times sum int") | PLUS_OR_MINUS
DIVIDE = {"/", "÷", r"\div"}
FRACTIONS = _commands("frac dfrac tfrac cfrac")
ACCENTED = _commands("sqrt binom hat widehat bar overline tilde vec mathbf boldsymbol bm")
FUNCTIONS = _commands("exp ln log sin cos tan tanh sum mathbb operatorname lVert")
TEXTS = _commands("text textbf textit textrm textsf texttt mbox")
# These change how their argument looks, but draw nothing around it.
FONTS = _commands("mathbf mathit mathrm mathsf boldsymbol bm")

SIZE = r"\\(?:[bB]igg?[lrm]?|middle)(?![A-Za-z])"
DELIMITER = r"\s*(?:\\[A-Za-z]+|\\?.)"
COLOUR = r"\\(?:text)?color(?:\[\w*\])?\{[^{}]*\}"
UNSEEN = re.compile(rf"\s+|~|{SIZE}|{COLOUR}|\\[,;:! ]|\\(?:displaystyle|textstyle|limits|nolimits)")
TOKEN = re.compile(
    rf"{UNSEEN.pattern}"
    rf"|(?P<opening>\\left(?![A-Za-z]){DELIMITER}|\\begin\{{(?:array\}}\{{)?[^}}]*\}})"
    rf"|(?P<closing>\\right(?![A-Za-z]){DELIMITER}|\\end\{{[^}}]*\}})"
    r"|(?P<new_row>\\\\\[[^\]]*\])"
    r"|\\text\{(?P<words>[^{}]*)\}"
    r"|(?P<derivative>\\[dt]?frac\s*\{\s*(?:d|\\partial|\\mathrm\{d\})(?:\^\{?\w\}?)?\s*\})"
    r"|\\operatorname\*|ln|log|exp|sin|cos|tan|max|min|Var"
    r"|\\[A-Za-z]+|\\?.",
    re.DOTALL,
)
COMMAND = re.compile(r"\\[A-Za-z]+\*?")
# In "1\,m" and "1 kg" the letters are a unit.
UNIT = re.compile(r"\s*(\\[,;: ]|~)|\s+[A-Za-z]{2}")


@dataclass
class _Command:
    """A command or script that is waiting for its arguments."""

    name: str
    missing: int
    result: Left  # what it is to a value that follows them


@dataclass
class _Group:
    """A brace, bracket or bar that is still open."""

    opening: str
    command: _Command | None = None  # whose argument this is
    visible: bool = True


@dataclass
class Place:
    """The state of a formula that has been read as far as a placeholder."""

    left: Left = Left.NOTHING
    before_sign: Left = Left.NOTHING  # what stands left of the last + or -
    waiting: _Command | None = None
    groups: list[_Group] = field(default_factory=list)

    @classmethod
    def after(cls, latex: str) -> "Place":
        place = cls()
        for token in _tokens(latex):
            place._read(token)
        if place._is_within(TEXTS):
            place.left = Left.TEXT
        elif place.waiting:
            place.left = Left.ARGUMENT
        return place

    @property
    def in_index(self) -> bool:
        return self._is_within({"_"})

    def right(self, latex: str) -> Right:
        """What `latex` is to a value that stands here, just before it."""
        groups = list(self.groups)
        for token in _tokens(latex.replace("{}", "")):
            if token[0] == "}" and groups and not groups[-1].visible:
                groups.pop()
            elif token[0] in BARS and groups and groups[-1].opening == token[0]:
                return Right.NOTHING
            elif token[0] != "{":
                right = _as_right(token)
                return Right.UNKNOWN if right is Right.NAME and UNIT.match(latex) else right
        return Right.NOTHING

    def _is_within(self, names: set[str]) -> bool:
        return any(group.command and group.command.name in names for group in self.groups)

    def _read(self, token: re.Match[str]) -> None:
        text = token[0]
        if text == "{":
            self._open_brace()
        elif self.waiting and self.waiting.name == r"\sqrt" and text == "[":
            self.waiting.missing += 1
            self._open(text)
        elif self.waiting:
            self._count_argument(self.waiting)
        elif text in OPENINGS or token["opening"]:
            self._open(text)
        elif text == "}" or text in CLOSINGS or token["closing"]:
            self._close(text)
        elif text in BARS:
            self._read_bar(text)
        elif text in ("+", "-", "−"):
            self._read_sign(Left.PLUS if text == "+" else Left.MINUS)
        elif text in ("^", "_"):
            # \log_2 is still a function, and w^2 still a factor.
            keeps_meaning = self.left in (Left.FACTOR, Left.TIMES)
            self.waiting = _Command(text, 1, self.left if keeps_meaning else Left.UNKNOWN)
        elif token["derivative"]:
            self.waiting = _Command(text, 1, Left.UNKNOWN)
        elif COMMAND.fullmatch(text) and (count := count_arguments(text)):
            self.waiting = _Command(text, count, _as_left(token))
        else:
            self.left = _as_left(token)

    def _open(self, opening: str) -> None:
        self.groups.append(_Group(opening, self.waiting))
        self.left, self.waiting = Left.NOTHING, None

    def _open_brace(self) -> None:
        if self.waiting and self.waiting.name not in FONTS:
            self._open("{")
            return
        self.groups.append(_Group("{", self.waiting, visible=False))
        self.waiting = None

    def _close(self, closing: str) -> None:
        while self.groups and self.groups[-1].opening in BARS:  # as in P(A | B)
            self.groups.pop()
        if not self.groups or (closing == "}") != (self.groups[-1].opening == "{"):
            self.left = Left.FACTOR
            return
        group = self.groups.pop()
        if group.command:
            self._count_argument(group.command)
        elif group.visible:
            self.left = Left.FACTOR
        elif self.left is not Left.FACTOR:
            self.left = Left.UNKNOWN

    def _count_argument(self, command: _Command) -> None:
        command.missing -= 1
        self.waiting = command if command.missing else None
        self.left = command.result

    def _read_bar(self, bar: str) -> None:
        is_open = bool(self.groups) and self.groups[-1].opening == bar
        if is_open and self.left in (Left.FACTOR, Left.UNKNOWN):
            self.groups.pop()
            self.left = Left.FACTOR
        else:
            self._open(bar)

    def _read_sign(self, sign: Left) -> None:
        self.before_sign = self.left
        if self.left in (Left.NOTHING, Left.FACTOR, Left.UNKNOWN):
            self.left = sign
        elif self.left is not Left.DIVIDE:
            self.left = Left.TIMES


def _tokens(latex: str) -> list[re.Match[str]]:
    return [token for token in TOKEN.finditer(latex) if not UNSEEN.fullmatch(token[0])]


def _as_left(token: re.Match[str]) -> Left:
    text = token[0]
    if text in SEPARATORS or token["new_row"] or (token["words"] or "").endswith(" "):
        return Left.NOTHING
    if text in TIMES:
        return Left.TIMES
    if text in DIVIDE:
        return Left.DIVIDE
    if (len(text) == 1 and text.isalnum()) or text in {"!", r"\%"} | GREEK | FRACTIONS | ACCENTED:
        return Left.FACTOR
    return Left.UNKNOWN


def _as_right(token: re.Match[str]) -> Right:
    text = token[0]
    if text in {*"+-−.?}"} | SEPARATORS | CLOSINGS | PLUS_OR_MINUS:
        return Right.NOTHING
    if token["closing"] or token["new_row"] or (token["words"] or "").startswith(" "):
        return Right.NOTHING
    if text in {*"^_'!²³"}:
        return Right.SCRIPT
    if text.isdigit():
        return Right.DIGIT
    if text in FRACTIONS:
        return Right.FRACTION
    if text in ("(", r"\left("):
        return Right.BRACKET
    if text.isalpha() or text in GREEK | ACCENTED | FUNCTIONS:
        return Right.NAME
    return Right.UNKNOWN
