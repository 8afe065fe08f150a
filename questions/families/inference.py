"""What a part is in a file with no Python block, where only its list can say."""

from questions.families.choice import all_that_apply, choice
from questions.families.declaration import Declaration
from questions.families.ordering import ordering
from questions.families.verdict import verdict
from questions.families.written import written
from questions.format.problem import Problem
from questions.format.template import PartSection


def declaration_for(name: str, section: PartSection) -> Declaration:
    if not name.isidentifier():
        raise Problem(section.line, f"A part's name is one word, such as `## answer`, and not `{name}`.")
    if not section.items:
        raise Problem(
            section.line, f"The heading `## {name}` has no part. Declare one: `{name} = number(...)`."
        )
    if any(item.code for item in section.all_items):
        raise Problem(section.line, f"`{name}` is computed, so it needs a ```python block and a `verify`.")
    if section.model_answers:
        return written()
    if section.reasons:
        return verdict()
    if any(item.box[0].isdigit() for item in section.items):
        return ordering()
    if all(sum(item.box != " " for item in version.items) == 1 for version in section.versions):
        return choice()
    if not any(item.box != " " for item in section.all_items):
        raise Problem(section.line, f"`{name}` has no right choice. Mark one as `- [x]`.")
    return all_that_apply()
