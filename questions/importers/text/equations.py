"""Finds the LaTeX behind an image of a formula."""

import html
from urllib.parse import unquote

from bs4 import Tag

from questions.importers.text.mathml import latex_of


def latex_behind(image: Tag) -> str | None:
    """None for any other image."""
    classes, address = image.get_attribute_list("class"), str(image.get("src", ""))
    alt = str(image.get("alt", "")).removeprefix("LaTeX:")
    if "equation_image" in classes or "texrender" in classes:  # of Canvas, and of Moodle's TeX filter
        return str(image.get("data-equation-content") or alt or image.get("title", ""))
    if mathml := image.get("data-mathml"):
        return latex_of(str(mathml))
    if "/equation_images/" in address:
        return unquote(unquote(address.partition("/equation_images/")[2].partition("?")[0]))
    if "//latex.codecogs.com/" in address:
        latex = unquote(address.partition("?")[2]).replace("&space;", " ").replace("&plus;", "+")
        return html.unescape(latex.replace(r"\inline", ""))
    return None
