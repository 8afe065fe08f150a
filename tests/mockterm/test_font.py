from importlib.metadata import distribution

from django.conf import settings
from fontTools.ttLib import TTFont

SERVED = settings.BASE_DIR / "static/fonts/exam-math.woff2"
ORIGINAL = distribution("ziamath").locate_file("ziamath/fonts/STIXTwoMath-Regular.ttf")


def stretchy_characters(font):
    variants = font["MATH"].table.MathVariants
    glyphs = {*variants.VertGlyphCoverage.glyphs, *variants.HorizGlyphCoverage.glyphs}
    return {chr(code) for code, glyph in font.getBestCmap().items() if glyph in glyphs}


def test_the_maths_font_is_small_and_loses_no_character():
    served, original = TTFont(SERVED), TTFont(ORIGINAL)
    assert SERVED.stat().st_size < 280_000
    assert served.getBestCmap().keys() == original.getBestCmap().keys()
    assert stretchy_characters(original) - stretchy_characters(served) == {"\N{COMBINING RIGHT ARROW ABOVE}"}
