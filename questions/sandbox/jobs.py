"""What can be asked of the sandbox, and what it answers. Both travel as JSON."""

import struct
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from questions.checking.evidence import Evidence
from questions.checking.flaws import Flaw
from questions.content import Content

# A rejected draw is retried with a seed this much larger, which no other draw starts from.
RETRY_STRIDE = 1_000_000

# After so many flawed draws in a row, there are taken to be no fair ones left.
TRIES = 60

MAX_MEMORY_BYTES = 1024**3
MAX_REPLY_BYTES = 10 * 1024**2

# All that the fork server learns of a job: whether it draws plots, or graphs, and how many seconds it has.
ORDER = struct.Struct("??d")
# A child's first byte, as soon as it holds its socket.
RECEIVED = b"+"
# Its next, once it is confined. Anything else is the start of a traceback.
STARTED = b"!"


@dataclass(frozen=True)
class Patience:
    """Time limits, in seconds. The child stops itself at the first two, so it can name the running line."""

    cpu_per_variant: float = 5
    wall_per_variant: float = 30
    wall_per_job: float = 120


@dataclass(frozen=True)
class DrawOne:
    """One variant. A replay takes the seed as it is, and rejects nothing."""

    source: str
    seed: int
    pinned: dict[str, Any] = field(default_factory=dict)
    replay: bool = False
    verify: bool = False
    tries: int = TRIES  # with 1, the seed's own draw is kept even if it is flawed


@dataclass(frozen=True)
class DrawMany:
    """Checked variants that differ from one another and from those known; fewer if the template runs out."""

    source: str
    count: int
    known: dict[str, int] = field(default_factory=dict)  # each fingerprint, and its seed
    accepted: frozenset[Flaw] = frozenset()  # the flaws of those, which fair draws were too few to avoid
    is_assessed: bool = True  # False for a quick look, in which no draw is judged for fairness
    seconds: float | None = None  # by the clock, after which no further variant is begun

    @property
    def first_seed(self) -> int:
        return max((seed % RETRY_STRIDE + 1 for seed in self.known.values()), default=0)


@dataclass(frozen=True)
class Request:
    trusted: bool
    patience: Patience
    one: DrawOne | None = None
    many: DrawMany | None = None


@dataclass(frozen=True)
class Checked:
    content: Content
    evidence: list[Evidence]
    flaws: list[Flaw] = field(default_factory=list)
    is_fully_assessed: bool = True
    left_out: dict[str, list[Flaw]] = field(default_factory=dict)  # the job's flawed draws, by fingerprint
    used_up_the_time: bool = False  # so the job ended with it


@dataclass(frozen=True)
class Reply:
    variants: list[Checked] = field(default_factory=list)
    problem: tuple[int, str] | None = None
    overran: bool = False


def is_exhausted(job: DrawMany, drawn: Sequence[Checked]) -> bool:
    """Whether the job fell short for want of distinct variants, and not of time."""
    return len(drawn) < job.count and not any(each.used_up_the_time for each in drawn)
