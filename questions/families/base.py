"""What the rest of the site may ask of a part, whatever its family."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from msgspec import Struct, structs

from grading import Form, Key, Kind, Mistake, hint, is_typed
from questions.checking.flaws import Flaw
from questions.families.declaration import Declaration
from questions.format.template import PartSection

Convert = Callable[[str], str]


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with an answer, for the statistics to count."""

    id: int | str  # the same in every variant
    label: str
    html: str
    note: str = ""  # the author's words on it, as HTML


class BasePart(Struct, frozen=True, tag_field="family"):
    """A family overrides what raises `NotImplementedError`, and any default that does not suit it."""

    # The functions that declare such a part in a question's block. Each also takes `points`.
    declared_by: ClassVar[Mapping[str, Callable[..., Declaration]]] = {}
    is_marked_by_hand: ClassVar[bool] = False

    name: str
    prompt: str
    weight: int

    @property
    def family(self) -> str:
        """Also the name of its folder in templates/parts, and of its field in static/js/families."""
        return str(self.__struct_config__.tag)

    @property
    def kind(self) -> str:
        raise NotImplementedError

    @property
    def form(self) -> Form | None:
        """What the grader reads an answer by, if it reads it. This holds nothing of the key."""
        return None

    @property
    def is_typed(self) -> bool:
        return self.form is None or is_typed(self.form)

    @property
    def takes_working(self) -> bool:
        return False

    @property
    def hint(self) -> str:
        raise NotImplementedError

    @property
    def reference(self) -> str:
        """An answer that earns every point."""
        raise NotImplementedError

    @property
    def offered(self) -> list[str]:
        """The texts that a student sees besides the prompt, in the order that they are shown."""
        return []

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return ()

    @property
    def uses(self) -> tuple[str, ...]:
        """The earlier parts that it follows on from."""
        return ()

    @property
    def follows_the_rounding_rule(self) -> bool:
        return False

    @property
    def maths_keys(self) -> dict[str, Key]:
        """The keys of the typed mathematics in it, by the names that `Declaration.maths` gives them."""
        return {}

    def with_maths_keys(self, keys: Mapping[str, Key]) -> Self:
        """With any of those keys replaced."""
        return self

    def converted(self, convert: Convert) -> Self:
        """With every text passed through `convert`. One that is missed would reach a page as raw HTML."""
        return structs.replace(self, prompt=convert(self.prompt))

    # Answers

    def joined(self, texts: Sequence[str]) -> str:
        """The answer that has these texts in its boxes, if its form has boxes."""
        return ",".join(texts)

    def as_exported(self, text: str) -> str:
        """An answer as plain text that means the same in every variant."""
        return text

    def reasons_for(self, text: str) -> list[str]:
        """What a drill says of an answer besides its mark. It must leave room for another try."""
        return []

    def faults_in(self, text: str, met: Sequence[int]) -> Iterator[Fault]:
        """What is wrong with an answer that lost points. `met` is that of its mark."""
        yield from ()

    # `mockterm preview`

    @property
    def value(self) -> object:
        """The key as a number, if it is one."""
        return None

    def input_lines(self) -> list[str]:
        return [f"{place}. {text}" for place, text in enumerate(self.offered)]

    def key_lines(self) -> list[str]:
        raise NotImplementedError

    # Checks

    def flaws(self) -> list[Flaw]:
        """What makes this draw less fair than another."""
        return []

    def winning_guesses(self) -> list[str]:
        """Each way to describe the right answer that a student could try in every variant."""
        return []

    @property
    def chance(self) -> float:
        """How often a blind guess is bound to be right."""
        return 0

    @classmethod
    def giveaways(cls, section: PartSection, parts: Sequence[Self]) -> Iterator[str]:
        """Warnings of what else betrays the key, given this part in many variants."""
        yield from ()

    # Regrades

    def asks_the_same_as(self, old: "BasePart") -> bool:
        """Whether a student who answered `old` has answered this."""
        same_words = self.prompt == old.prompt and sorted(self.offered) == sorted(old.offered)
        return same_words and self.kind == old.kind

    @property
    def right_answer(self) -> object:
        """Equal for two parts that have the same right answer, however each is shuffled."""
        raise NotImplementedError

    def fitted_to(self, old: "BasePart") -> Self | None:
        """This part, arranged so that it can mark what was answered to `old`. None if it cannot."""
        raise NotImplementedError

    def carries_like(self, other: "BasePart") -> bool:
        """Whether a later key that was written to follow on from `other` can follow on from this."""
        return False

    def following_only(self, earlier: Collection[str]) -> Self:
        """Without its follow-through, if that uses any other part than these."""
        return self


class KeyedPart(BasePart, frozen=True):
    """A part that the grader marks."""

    kinds: ClassVar[tuple[Kind, ...]] = ()

    key: Key

    def __post_init__(self) -> None:
        if self.form.kind not in self.kinds:
            raise ValueError(f"a {self.family} part cannot have a key of the kind {self.form.kind}")

    @property
    def kind(self) -> str:
        return self.form.kind.value

    @property
    def form(self) -> Form:
        return self.key.form

    @property
    def hint(self) -> str:
        return hint(self.form)

    @property
    def reference(self) -> str:
        return self.key.reference

    @property
    def short_key(self) -> str:
        """The key as it fits in a cell of a table."""
        raise NotImplementedError

    @property
    def mistakes(self) -> tuple[Mistake, ...]:
        return self.key.mistakes

    @property
    def uses(self) -> tuple[str, ...]:
        return self.key.uses

    def converted(self, convert: Convert) -> Self:
        mistakes = tuple(replace(each, explanation=convert(each.explanation)) for each in self.mistakes)
        return structs.replace(super().converted(convert), key=replace(self.key, mistakes=mistakes))

    def key_lines(self) -> list[str]:
        mistakes = [f"Mistake {each.reference}: {each.explanation}" for each in self.mistakes]
        return [f"Key: {self.reference}", *mistakes]

    def following_only(self, earlier: Collection[str]) -> Self:
        if all(name in earlier for name in self.uses):
            return self
        return structs.replace(self, key=replace(self.key, carried=None, uses=(), sources=()))
