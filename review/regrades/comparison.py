"""Sets the variant that a student saw beside its replay by a newer version, and joins the two."""

from collections.abc import Collection
from dataclasses import replace

from msgspec import structs

from questions.content import Content, Part


def doubtful_parts(seen: Content, replayed: Content | None) -> list[str]:
    """The parts for which the new key may answer something that the student was never asked."""
    if replayed is None or replayed.prompt != seen.prompt:
        return [part.name for part in seen.parts]
    return [part.name for part in seen.parts if _is_doubtful(part, seen, replayed)]


def _is_doubtful(old: Part, seen: Content, replayed: Content) -> bool:
    new = next((part for part in replayed.parts if part.name == old.name), None)
    if new is None or not new.asks_the_same_as(old):
        return True
    # A part may lean on what was said in those before it.
    return _asked_before(replayed, new) != _asked_before(seen, old) and new.right_answer != old.right_answer


def corrected_content(seen: Content, replayed: Content | None, keep: Collection[str]) -> Content:
    """What the student was asked, with the new keys and solution. The parts in `keep` stay as they were."""
    if replayed is None:
        return seen
    new_parts = {part.name: part for part in replayed.parts if part.name not in keep}
    fitted = {old.name: _fitted(new_parts[old.name], old) for old in seen.parts if old.name in new_parts}
    if not any(fitted.values()):
        return seen
    parts: list[Part] = []
    for old in seen.parts:
        # A new key may follow on from a part that this student was not asked.
        new = fitted.get(old.name)
        written_for = {part.name: part for part in (replayed if new else seen).parts}
        earlier = [p.name for p in parts if p.name in written_for and p.carries_like(written_for[p.name])]
        parts.append((new or old).following_only(earlier))
    return replace(seen, parts=tuple(parts), solution=replayed.solution)


def can_regrade(name: str, seen: Content, replayed: Content | None) -> bool:
    """Whether the new version has a key for this part that the old answers can be marked against."""
    new_parts = replayed.parts if replayed else ()
    return any(new.name == name and _fitted(new, seen.part(name)) for new in new_parts)


def _asked_before(content: Content, part: Part) -> list[str]:
    return [each.prompt for each in content.parts[: content.parts.index(part)]]


def _fitted(new: Part, old: Part) -> Part | None:
    """The new part, with the wording and points that the student saw, if it can mark their answer."""
    part = new.fitted_to(old)
    return part and structs.replace(part, prompt=old.prompt, weight=old.weight)
