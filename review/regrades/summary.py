"""What an instructor needs to know of a regrade: how far it is, what is in doubt, and who gains or loses."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from html import unescape

from django.db.models import Count, F, Q, QuerySet
from django.utils.html import strip_tags

from exams.models import Attempt
from questions.content import Content, Part
from review.regrades.comparison import can_regrade
from review.regrades.models import Correction, Effect, Regrade

# What counts for a score: an exam's attempts, and tries at an assignment.
EXAM = Q(item__attempt__purpose=Attempt.Purpose.EXAM) | Q(item__attempt__assigned__isnull=False)
MOVED = Q(after__gt=F("before")) | Q(after__lt=F("before"))


@dataclass(frozen=True)
class Doubt:
    """A part that the new version asks differently, or cannot check, in some variants."""

    name: str
    variants: int
    attempts: int
    can_regrade: bool
    example: Correction

    @property
    def sides(self) -> list[tuple[str, Content | None, Part | None]]:
        """The example as it was seen and as it is now."""
        seen, replayed = self.example.seen.content, self.example.replayed
        new = next((part for part in replayed.parts if part.name == self.name), None) if replayed else None
        return [("Students saw", seen, seen.part(self.name)), ("The new version asks", replayed, new)]

    @cached_property
    def rewordings(self) -> list[tuple[str, str]]:
        """The first few runs of words that differ, since a small change is hard to spot in a long prompt."""
        sides = [_words(content, part) for _, content, part in self.sides if content and part]
        if len(sides) < 2:
            return []
        old, new = sides
        edits = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        rewordings = []
        for edit, old_start, old_end, new_start, new_end in edits:
            if edit != "equal":
                rewordings.append((" ".join(old[old_start:old_end]), " ".join(new[new_start:new_end])))
        return rewordings[:5]


def _words(content: Content, part: Part) -> list[str]:
    texts = [content.prompt, part.prompt, *sorted(part.offered)]
    return unescape(strip_tags(" ".join(texts))).split() + part.hint.split()


def doubts(regrade: Regrade) -> list[Doubt]:
    attempts = dict(regrade.effects.values_list("correction").annotate(Count("pk")))
    by_part = defaultdict(list)
    for correction in regrade.corrections.exclude(doubtful=[]).select_related("seen").order_by("pk"):
        for name in correction.doubtful:
            by_part[name].append(correction)
    return [
        Doubt(
            name,
            variants=len(corrections),
            attempts=sum(attempts.get(each.pk, 0) for each in corrections),
            can_regrade=all(can_regrade(name, each.seen.content, each.replayed) for each in corrections),
            example=max(corrections, key=lambda each: bool(each.problem)),
        )
        for name, corrections in by_part.items()
    ]


def progress(regrade: Regrade) -> dict[str, int]:
    """How much of the present stage is done: variants in the first, and attempts after it."""
    if regrade.state == Regrade.State.REPLAYING:
        return regrade.corrections.aggregate(done=Count("pk", filter=Q(is_replayed=True)), of=Count("pk"))
    if regrade.state == Regrade.State.UNDOING:
        is_past = ~Q(stage=Effect.Stage.APPLIED)
        return regrade.effects.aggregate(done=Count("pk", filter=is_past), of=Count("pk"))
    reached = Effect.Stage.TRIED if regrade.state == Regrade.State.TRYING else Effect.Stage.APPLIED
    return regrade.effects.aggregate(done=Count("pk", filter=Q(stage=reached)), of=Count("pk"))


def tally(regrade: Regrade, without: Collection[int] = ()) -> dict[str, int]:
    """How many exam attempts gain, lose and so on. The last three counts take in other attempts too."""
    return regrade.effects.exclude(pk__in=without).aggregate(
        gain=Count("pk", filter=EXAM & Q(after__gt=F("before"))),
        lose=Count("pk", filter=EXAM & Q(after__lt=F("before"))),
        same=Count("pk", filter=EXAM & Q(after=F("before"))),
        shortened=Count("pk", filter=EXAM & Q(dropped__gt=0)),
        ungraded=Count("pk", filter=EXAM & Q(before=None)),
        overridden=Count("pk", filter=EXAM & Q(has_staff_grade=True)),
        others=Count("pk", filter=~EXAM),
        corrected=Count("pk", filter=Q(is_corrected=True)),
        failed=Count("pk", filter=~Q(problem="")),
    )


def movers(regrade: Regrade) -> QuerySet[Effect]:
    """What to look over: failures of the grader first, then from the largest loss to the largest gain."""
    moved = regrade.effects.filter(EXAM & MOVED | ~Q(problem="")).annotate(change=F("after") - F("before"))
    return moved.select_related("item__attempt__enrolment").order_by("-problem", "change", "pk")


def disagreements(regrade: Regrade) -> QuerySet[Effect]:
    """The questions in which a staff mark stands, though the new key gives other points."""
    return with_students(regrade.effects.filter(disagreements__isnull=False))


def with_students(effects: QuerySet[Effect]) -> QuerySet[Effect]:
    return effects.select_related("item__attempt__enrolment").order_by("item__attempt__enrolment__name", "pk")
