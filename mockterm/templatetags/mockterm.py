"""Filters and tags that every template has."""

import re
from decimal import Decimal
from fractions import Fraction
from string import ascii_lowercase

from django import template
from django.conf import settings
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from mockterm.tabs import tab_of

register = template.Library()
register.filter("tab", tab_of)


@register.filter
def points(value: Decimal | Fraction | float) -> str:
    """3, 2.5 or 3.33."""
    return f"{float(value):.2f}".rstrip("0").removesuffix(".")


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.filter
def signed(value: float) -> str:
    """0.25 or −0.25, with a real minus sign."""
    return f"{value:z.2f}".replace("-", "−")


@register.filter
def letter(index: int) -> str:
    return ascii_lowercase[index]


@register.filter
def with_code(text: str) -> SafeString:
    """Sets what stands in `backticks` as code."""
    return mark_safe(re.sub(r"(?<!`)`([^`]+)`", r"<code>\1</code>", escape(text)))


@register.simple_tag
def is_demo() -> bool:
    return settings.DEMO


@register.simple_tag
def ways_in() -> dict[str, object]:
    """`sso` is what people call the provider, if there is one."""
    return {"sso": settings.SSO and settings.SSO.name, "passwords": settings.PASSWORDS}
