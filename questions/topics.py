"""A topic is a path, such as probability/bayes. Its first step is its area.

The built-in topics are in refreshers/, with a file for each area that lists them in teaching order.
"""

from functools import cache
from pathlib import Path

import msgspec

REFRESHERS = Path(__file__).parent / "refreshers"
AREAS = (  # in teaching order
    "probability",
    "linear-algebra",
    "estimation",
    "concentration",
    "optimisation",
    "prediction",
    "regression",
    "classification",
    "evaluation",
    "networks",
    "unsupervised",
    "theory",
    "decisions",
)
# What a formula sheet may hold, as Markdown, by its id.
FORMULAS = msgspec.toml.decode((REFRESHERS / "formulas.toml").read_bytes(), type=dict[str, str])


class Refresher(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A few lines on a topic. Only its `formulas` go on a formula sheet."""

    name: str
    text: str
    formulas: tuple[str, ...] = ()

    @property
    def markdown(self) -> str:
        return "\n\n".join([self.text, *(FORMULAS[each] for each in self.formulas)])


@cache
def refreshers() -> dict[str, Refresher]:
    """By topic, in teaching order."""
    found: dict[str, Refresher] = {}
    for area in AREAS:
        topics = msgspec.toml.decode((REFRESHERS / f"{area}.toml").read_bytes(), type=dict[str, Refresher])
        found |= {f"{area}/{topic}": refresher for topic, refresher in topics.items()}
    return found


def refresher_for(topic: str) -> Refresher | None:
    """An instructor's own topic has none, unless it lies within a built-in one."""
    return refreshers().get("/".join(topic.split("/")[:2]))


def name_of(topic: str) -> str:
    """Of an area or a topic."""
    if refresher := refreshers().get(topic):
        return refresher.name
    return topic.rpartition("/")[2].replace("-", " ").capitalize()


def teaching_order(topic: str) -> list[tuple[int, str]]:
    """A key to sort by. Instructors' own areas come last, as do their topics within an area."""
    places = _places()
    return [(places.get(each, len(places)), each) for each in topic_and_wider(topic)]


@cache
def _places() -> dict[str, int]:
    return {topic: place for place, topic in enumerate([*AREAS, *refreshers()])}


def area_of(topic: str) -> str:
    return topic.partition("/")[0]


def topic_and_wider(topic: str) -> list[str]:
    """For probability/bayes: probability, and probability/bayes."""
    steps = topic.split("/")
    return ["/".join(steps[:depth]) for depth in range(1, len(steps) + 1)]
