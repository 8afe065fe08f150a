"""Sets the variant that a student saw beside its replay by a newer version, and joins the two."""

from collections.abc import Collection
from dataclasses import replace

from grading import Kind, is_stricter
from questions.content import Content, Option, Part


def doubtful_parts(seen: Content, replayed: Content | None) -> list[str]:
    """The parts for which the new key may answer something that the student was never asked."""
    if replayed is None or replayed.prompt != seen.prompt:
        return [part.name for part in seen.parts]
    return [part.name for part in seen.parts if _is_doubtful(part, seen, replayed)]


def _is_doubtful(old: Part, seen: Content, replayed: Content) -> bool:
    new = next((part for part in replayed.parts if part.name == old.name), None)
    if new is None or _asked(new) != _asked(old):
        return True
    if new.key and old.key and is_stricter(new.key.form, old.key.form):
        return True  # the student's hint named a looser precision
    # A part may lean on what was said in those before it.
    return _asked_before(replayed, new) != _asked_before(seen, old) and _key(new) != _key(old)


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
        parts.append(_following_on(fitted.get(old.name) or old, parts))
    return replace(seen, parts=tuple(parts), solution=replayed.solution)


def can_regrade(name: str, seen: Content, replayed: Content | None) -> bool:
    """Whether the new version has a key for this part that the old answers can be marked against."""
    new_parts = replayed.parts if replayed else ()
    return any(new.name == name and _fitted(new, seen.part(name)) for new in new_parts)


def _asked(part: Part) -> object:
    banned = set(part.key.form.without) if part.key else None
    worth = [line.points for line in part.rubric]
    return part.prompt, part.kind, banned, worth, sorted(option.text for option in part.options)


def _asked_before(content: Content, part: Part) -> list[str]:
    return [each.prompt for each in content.parts[: content.parts.index(part)]]


def _key(part: Part) -> object:
    if part.options:
        return {option.text for option in part.options if option.right}
    return part.key.reference if part.key else part.rubric


def _fitted(new: Part, old: Part) -> Part | None:
    """The new part, with the wording, points and order of choices that the student saw, if it fits them."""
    part = replace(new, prompt=old.prompt, weight=old.weight)
    if old.key is None or new.key is None:
        # Marks name the rubric's lines by their places.
        return part if [line.points for line in new.rubric] == [line.points for line in old.rubric] else None
    if not old.options and not new.options:
        return part
    # Answers name choices by their places, and fixing a key shuffles them anew.
    options = _in_seen_order(new.options, old.options)
    if new.kind != old.kind or options is None:
        return None
    reference = ",".join(str(place) for place, option in enumerate(options) if option.right) or "none"
    return replace(part, options=options, key=replace(new.key, reference=reference, mistakes=()))


def _in_seen_order(new: tuple[Option, ...], seen: tuple[Option, ...]) -> tuple[Option, ...] | None:
    """Pairs choices by their text, and those that were reworded by their place in the file."""
    by_text, seen_texts = {option.text: option for option in new}, {option.text for option in seen}
    reworded = {option.id: option for option in new if option.text not in seen_texts}
    pairs = [(old, match) for old in seen if (match := by_text.get(old.text) or reworded.get(old.id))]
    if not len(pairs) == len(seen) == len(new):
        return None
    return tuple(replace(match, text=old.text) for old, match in pairs)


def _following_on(part: Part, earlier: list[Part]) -> Part:
    """The part, without its follow-through if that uses a part which this student was not asked."""
    numbers = {
        each.name for each in earlier if each.key and each.key.form.kind in (Kind.NUMBER, Kind.INTEGER)
    }
    if part.key is None or numbers.issuperset(part.key.uses):
        return part
    return replace(part, key=replace(part.key, carried=None, uses=()))
