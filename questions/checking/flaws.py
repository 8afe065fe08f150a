"""What can make a draw less fair than another of the same question."""

from typing import NamedTuple

ROUNDING = "rounding"


class Flaw(NamedTuple):
    part: str
    cause: str  # ROUNDING if four figures can lose the mark, or else a misstep that three figures hide
