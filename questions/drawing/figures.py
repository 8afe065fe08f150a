"""Plots, as small SVG images that come out the same on every run."""

import io
import re
from functools import cache
from typing import Any
from urllib.parse import quote

from questions.markup import FIGURE_PREFIX

STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "mockterm",
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.linewidth": 2,
}
COLOURS = ["#2456b3", "#c2570c", "#1d7a50", "#8a3fb0", "#555555"]
DASHES = ["-", "--", ":", "-.", "-"]  # so that curves differ by more than colour


@cache
def load_matplotlib() -> None:
    """Slow, and it reads and writes a font cache, so the server does it before a child is confined."""
    import matplotlib.style
    from cycler import cycler
    from matplotlib.figure import Figure

    matplotlib.style.use(STYLE | {"axes.prop_cycle": cycler(color=COLOURS, linestyle=DASHES)})
    figure = Figure()
    figure.subplots()
    figure.savefig(io.StringIO(), format="svg")


def plot(alt: str, size: tuple[float, float] = (5, 3)) -> Any:
    """Fresh matplotlib axes, which `<<name>>` shows with `alt` as their text for screen readers."""
    from matplotlib.figure import Figure

    if not alt.strip():
        raise ValueError("a plot needs alt text")
    width, height = map(float, size)
    figure = Figure(figsize=(width, height))
    figure.set_label(alt)
    figure.subplots_adjust(
        left=0.7 / width, bottom=0.55 / height, right=1 - 0.15 / width, top=1 - 0.3 / height
    )
    return figure.subplots()


def is_plot(value: Any) -> bool:
    return type(value).__module__.startswith("matplotlib.axes")


def plot_as_markdown(axes: Any) -> str:
    output = io.StringIO()
    axes.figure.savefig(output, format="svg", metadata=dict.fromkeys(["Date", "Creator", "Format", "Type"]))
    svg = output.getvalue()
    svg = re.sub(r"\s+", " ", svg[svg.index("<svg") :]).replace("> <", "><")
    svg = re.sub(r'(?<=\d\.\d\d)\d{3,}(?=[ ")])| id="[a-z.\d]+_\d+"', "", svg)
    svg = re.sub(
        r"font(-family)?: ([^;\"]*?)'DejaVu Sans'[^;\"]*", r"font\1: \2'DejaVu Sans', sans-serif", svg
    )
    return figure_as_markdown(svg, axes.figure.get_label())


def figure_as_markdown(svg: str, alt: str) -> str:
    alt = re.sub(r"([][\\$*_`<>|])", r"\\\1", " ".join(alt.split()))
    return f"![{alt}]({FIGURE_PREFIX}{quote(svg, safe='/:=;,')})"
