import re

from django import template
from django.utils.html import escape
from django.utils.safestring import mark_safe

from exams.symbols import symbols_for
from exams.times import in_words

register = template.Library()
register.filter("in_words", in_words)
register.filter("symbols", symbols_for)


@register.filter
def with_code(message: str) -> str:
    """Sets what a message has in backticks as code."""
    return mark_safe(re.sub(r"`([^`]*)`", r"<code>\1</code>", escape(message)))
