"""What can make a draw less fair than another of the same question."""

from typing import NamedTuple

ROUNDING = "rounding"  # four figures can lose the mark
ALL_RIGHT = "all right"  # ticking every option earns the mark


class Flaw(NamedTuple):
    part: str
    cause: str  # one of the above, or else the id of a misstep that three figures hide

    @property
    def description(self) -> str:
        if self.cause == ROUNDING:
            return f"in `{self.part}`, working to four figures can lose the mark"
        if self.cause == ALL_RIGHT:
            return f"in `{self.part}`, every option is right"
        return f"in `{self.part}`, three figures hide a slip"
