"""Filters and tags that every template has."""

from decimal import Decimal
from fractions import Fraction
from string import ascii_lowercase

from django import template
from django.conf import settings

register = template.Library()


@register.filter
def points(value: Decimal | Fraction | float) -> str:
    """3, 2.5 or 3.33."""
    return f"{float(value):.2f}".rstrip("0").removesuffix(".")


@register.filter
def letter(index: int) -> str:
    return ascii_lowercase[index]


@register.simple_tag
def is_demo() -> bool:
    return settings.DEMO
