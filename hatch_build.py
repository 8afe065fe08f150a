"""Makes the site's maths font from STIX Two Math whenever the package is built or installed.

It keeps every character, and the pieces from which brackets stretch. Without hinting and alternative
shapes, and as WOFF2, it is a third of the size.
"""

from importlib.metadata import distribution
from pathlib import Path

from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FONT = "static/fonts/exam-math.woff2"
LAYOUT_FEATURES = ["ccmp", "dtls", "kern", "mark"]  # dtls takes the dot off an i that has a hat
ACCENTS = "ˆ¯˜˙¨ˇ˘´`˚\N{COMBINING RIGHT ARROW ABOVE}"
ACCENT_GAP = 50  # thousandths of an em


class FontHook(BuildHookInterface):
    def initialize(self, version, build_data):
        target = Path(self.root, FONT)
        if not target.exists() or target.stat().st_mtime < Path(__file__).stat().st_mtime:
            write_font(target)
        build_data["artifacts"].append(FONT)  # though git ignores it


def write_font(target):
    font = TTFont(
        distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf"), recalcTimestamp=False
    )
    subsetter = Subsetter(Options(hinting=False, layout_features=LAYOUT_FEATURES, name_IDs=["*"]))
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    for accent in ACCENTS:
        lower_accent(font, ord(accent))
    font.flavor = "woff2"
    target.parent.mkdir(exist_ok=True)
    font.save(target)


def lower_accent(font, code):
    """WebKit stands an accent's baseline on the letter, where other browsers stand its ink.

    With its ink on the baseline, all agree. It gets a glyph of its own, since ê is built from the old one.
    """
    old, new = font.getBestCmap()[code], f"lowered{code}"
    ink, glyphs = font["glyf"][old], font.getGlyphSet()
    outline, pen = DecomposingRecordingPen(glyphs), TTGlyphPen(None)
    glyphs[old].draw(outline)
    outline.replay(TransformPen(pen, (1, 0, 0, 1, -ink.xMin, ACCENT_GAP - ink.yMin)))
    font["glyf"][new] = pen.glyph()
    font["hmtx"][new] = ink.xMax - ink.xMin, 0
    font.setGlyphOrder(font["glyf"].glyphOrder)
    for table in font["cmap"].tables:
        if table.isUnicode() and code in table.cmap:
            table.cmap[code] = new
