from django import template

from questions.formula_sheets import as_html
from questions.topics import refresher_for

register = template.Library()


@register.inclusion_tag("questions/_refresher.html")
def refresher(topic: str) -> dict[str, str]:
    """Folded away, and nothing at all for a topic that has none."""
    found = refresher_for(topic)
    return {"name": found.name, "html": as_html(found.markdown)} if found else {}
