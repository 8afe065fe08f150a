"""Plots, as small SVG images that come out the same on every run."""

import base64
import io
import math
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

# Beyond either, a plot's data are stored as pixels. Its axes and its text stay sharp.
MOST_MARKS = 500
MOST_CHARACTERS = 50_000
PIXELS_IN_A_PLOT = 340_000  # 150 to the inch at the usual size
PALETTE_SIZE = 128
EMBEDDED_PNG = re.compile(r'(?<=data:image/png;base64,)[^"]+')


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
    figure = axes.figure
    # Counting first spares drawing a great many marks only to measure them.
    if _count_marks(figure) > MOST_MARKS or len(svg := _as_svg(figure)) > MOST_CHARACTERS:
        svg = _as_svg_with_pixels(figure)
    return figure_as_markdown(svg, figure.get_label())


def _count_marks(figure: Any) -> int:
    scattered = sum(len(each.get_offsets()) for axes in figure.axes for each in axes.collections)
    marked = [line for axes in figure.axes for line in axes.lines if line.get_marker() != "None"]
    return scattered + sum(len(line.get_xydata()) for line in marked)


def _as_svg_with_pixels(figure: Any) -> str:
    for axes in figure.axes:
        for artist in [*axes.collections, *axes.lines, *axes.patches]:
            artist.set_rasterized(True)
    width, height = figure.get_size_inches()
    svg = _as_svg(figure, dpi=round(math.sqrt(PIXELS_IN_A_PLOT / (width * height))))
    return EMBEDDED_PNG.sub(lambda found: _with_few_colours(found[0]), svg)


def _with_few_colours(png: str) -> str:
    from PIL import Image

    output = io.BytesIO()
    Image.open(io.BytesIO(base64.b64decode(png))).quantize(PALETTE_SIZE).save(output, "PNG")
    return base64.b64encode(output.getvalue()).decode()


def _as_svg(figure: Any, **options: Any) -> str:
    output = io.StringIO()
    metadata = dict.fromkeys(["Date", "Creator", "Format", "Type"])
    figure.savefig(output, format="svg", metadata=metadata, **options)
    svg = output.getvalue()
    svg = re.sub(r"\s+", " ", svg[svg.index("<svg") :]).replace("> <", "><")
    svg = re.sub(r'(?<=\d\.\d\d)\d{3,}(?=[ ")])| id="[a-z.\d]+_\d+"', "", svg)
    return re.sub(
        r"font(-family)?: ([^;\"]*?)'DejaVu Sans'[^;\"]*", r"font\1: \2'DejaVu Sans', sans-serif", svg
    )


def figure_as_markdown(svg: str, alt: str) -> str:
    alt = re.sub(r"([][\\$*_`<>|])", r"\\\1", " ".join(alt.split()))
    return f"![{alt}]({FIGURE_PREFIX}{quote(svg, safe='/:=;,')})"
