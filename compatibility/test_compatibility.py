import pytest

from compatibility.pages import features_of_page
from compatibility.scripts import features_of_script
from compatibility.styles import features_of_styles
from compatibility.support import ROOT, lacking

READERS = {"css": features_of_styles, "js": features_of_script, "html": features_of_page}
# A browser that lacks one of these ignores it, and the page works as well.
HARMLESS = (
    "api.Window.beforeunload_event",
    "css.at-rules.page",
    "css.properties.break-after",
    "css.properties.cursor",
    "css.properties.display.math",
    "css.properties.font-family.math",
    "css.properties.resize",
    "css.properties.text-size-adjust",
    "html.elements.dialog.closedby",
    "html.global_attributes.autocapitalize",
    "html.global_attributes.autocorrect",
    "html.global_attributes.autofocus",
)


def too_new(kind, text):
    used = {(line, key) for line, key in READERS[kind](text) if not key.startswith(HARMLESS)}
    return [
        f"{line}: {key} is not in {', '.join(lacking(key))}" for line, key in sorted(used) if lacking(key)
    ]


def test_the_site_needs_nothing_that_the_oldest_browsers_lack():
    faults = [
        f"{path.relative_to(ROOT)}:{fault}"
        for folder, kind in [("static", "css"), ("static", "js"), ("templates", "html")]
        for path in sorted((ROOT / folder).rglob(f"*.{kind}"))
        for fault in too_new(kind, path.read_text())
    ]
    assert not faults, "\n".join(["Give these a fallback, or do without them:", *faults])


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("css", ":root { --ink: light-dark(#000, #fff); }"),
        ("css", "a { color: color-mix(in srgb, red, blue); }"),
        ("css", "a { color: rgb(from red r g b); }"),
        ("css", 'a::before { content: "✓" / ""; }'),
        ("css", 'a::before { content: var(--icon); content: var(--icon) / ""; }'),
        ("css", "@media (width < 36rem) { a { margin: 0; } }"),
        ("css", "@media print { a { text-wrap: balance; } }"),
        ("css", "a { height: 2lh; }"),
        ("css", "a { grid-template-columns: subgrid; }"),
        ("css", "a { user-select: none; }"),
        ("css", "a { & b { margin: 0; } }"),
        ("css", "input:user-invalid { margin: 0; }"),
        ("css", "@starting-style { a { margin: 0; } }"),
        ("js", "const sorted = list.toSorted();"),
        ("js", "Object.groupBy(list, kind);"),
        ("js", "Promise.withResolvers();"),
        ("js", "AbortSignal.any(signals);"),
        ("js", "menu?.showPopover();"),
        ("js", "document.startViewTransition(draw);"),
        ("js", "requestIdleCallback(draw);"),
        ("js", "new CompressionStream('gzip');"),
        ("js", 'list.addEventListener("scrollend", draw);'),
        ("js", "text.split(/(?<=,)/);"),
        ("js", "class Timer { static { start(); } }"),
        ("html", "<div {% if asks %}popover{% endif %}></div>"),
        ("html", "<search></search>"),
    ],
)
def test_a_newer_feature_is_found(kind, text):
    assert too_new(kind, text)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("css", 'a::before { content: "✓"; content: "✓" / ""; }'),
        ("css", "a { -webkit-user-select: none; user-select: none; }"),
        ("css", "@supports (text-wrap: balance) { a { text-wrap: balance; } }"),
        ("js", "class Set2 { union() {} } new Set2().union(list.at(-1));"),
    ],
)
def test_a_fallback_or_a_name_of_our_own_passes(kind, text):
    assert not too_new(kind, text)
