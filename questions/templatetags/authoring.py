import re
from typing import Any

from django import template
from django.utils.safestring import mark_safe

from grading import Form, Kind, Unreadable, read
from questions.families.maths import MathsPart
from questions.markup import render_maths
from questions.previews import as_typed

register = template.Library()


@register.inclusion_tag("questions/_problem.html")
def problem(text: str, editor: str | None = None) -> dict[str, Any]:
    """A `Problem` that was kept as text. Its line is a link if the editor's address is given."""
    found = re.match(r"line (\d+): (.*)", text, re.DOTALL)
    line, message = found.groups() if found else (None, text)
    return {"line": line, "message": message, "editor": editor}


@register.filter
def typed_values(parameters: dict[str, Any]) -> list[str]:
    """Each value as text. In a template, `parameters.values` would find a parameter of that name."""
    return [as_typed(value) for value in parameters.values()]


@register.filter
def typeset(reference: str, part: MathsPart) -> str:
    """A declared mistake as a student might write it, so that staff can know it on a paper."""
    try:
        reading = read(reference, part.key.form)
    except Unreadable:
        return reference
    return f"≈ {reading.approximation}" if reading.approximation else mark_safe(render_maths(reading.latex))


@register.filter
def typeset_condition(condition: str, part: MathsPart) -> str:
    form = Form(Kind.RELATION, dict.fromkeys(part.form.names, "real"))
    return mark_safe(render_maths(read(condition, form).latex))
