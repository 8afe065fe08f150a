"""The elements and attributes that a template relies on."""

import re

from bs4 import BeautifulSoup

TEMPLATE_TAG = re.compile(r"{%.*?%}|{{.*?}}|{#.*?#}")


def features_of_page(text):
    """Each as its line and its key."""
    for tag in BeautifulSoup(TEMPLATE_TAG.sub(" ", text), "html.parser").find_all():
        yield tag.sourceline, f"html.elements.{tag.name}"
        for attribute in tag.attrs:
            yield tag.sourceline, f"html.elements.{tag.name}.{attribute}"
            yield tag.sourceline, f"html.global_attributes.{attribute}"
