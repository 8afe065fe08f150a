"""What is drawn once for each part of a paper is in Jinja, which is several times quicker than Django's
templates. A page draws it with `{% jinja "exams/_summary.jinja" paper=paper %}`.
"""

from datetime import datetime
from functools import lru_cache

from django import template
from django.conf import settings
from django.template import defaultfilters
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.timezone import get_current_timezone
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from exams.symbols import Symbol, symbols_for
from grading import Form
from mockterm.templatetags.mockterm import percent, points
from review.marking.queries import queries_by_part

register = template.Library()


@register.simple_tag(takes_context=True)
def jinja(context: template.Context, name: str, **values: object) -> SafeString:
    """The template sees `request`, `csrf_token` and what it is given. Any other name is an error."""
    given = {"request": context.get("request"), "csrf_token": context.get("csrf_token")} | values
    return SafeString(_environment.get_template(name).render(given))


def _url(name: str, *args: object) -> str:
    return reverse(name, args=args)


def _date(time: datetime, layout: str) -> str:
    return defaultfilters.date(time.astimezone(get_current_timezone()), layout)


def _symbol_keys(form: Form) -> SafeString:
    return _row_of(symbols_for(form))


@lru_cache(maxsize=256)
def _row_of(symbols: tuple[Symbol, ...]) -> SafeString:
    """Most parts have the same row, and a paper has dozens of parts."""
    return SafeString(_environment.get_template("exams/_symbol_keys.jinja").render(symbols=symbols))


_environment = Environment(
    loader=FileSystemLoader(settings.BASE_DIR / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=settings.DEBUG,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals |= {"queries_by_part": queries_by_part, "symbol_keys": _symbol_keys, "url": _url}
_environment.filters |= {"date": _date, "percent": percent, "points": points}
