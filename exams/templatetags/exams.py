import re
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.safestring import mark_safe

from exams.symbols import Symbol, symbols_for
from exams.times import in_words
from grading import Form

register = template.Library()
register.filter("in_words", in_words)


@register.simple_tag
def symbol_keys(form: Form) -> str:
    """Goes after a `.maths-input`, in the same element. The page loads symbol-keys.js and symbol-keys.css."""
    return _row_of(symbols_for(form))


@lru_cache(maxsize=256)
def _row_of(symbols: tuple[Symbol, ...]) -> str:
    """Most parts have the same row, and a paper has dozens of parts."""
    return render_to_string("exams/_symbol_keys.html", {"symbols": symbols})


@register.filter
def with_code(message: str) -> str:
    """Sets what a message has in backticks as code."""
    return mark_safe(re.sub(r"`([^`]*)`", r"<code>\1</code>", escape(message)))
