"""The features that a style sheet relies on. That leaves out what has a fallback or is in @supports."""

import re
from functools import cache

import tinycss2

from compatibility.support import features, lacking

# The data lists these units by family.
UNIT_FAMILIES = {
    r"[dls]v(h|w|i|b|min|max)": "viewport_percentage_units_dynamic",
    r"cq(h|w|i|b|min|max)": "container_query_length_units",
}


def features_of_styles(text):
    """Each as its line and its key."""
    return _in_block(tinycss2.parse_stylesheet(text), inside_a_rule=False)


def _in_block(nodes, inside_a_rule):
    declarations = [node for node in nodes if node.type == "declaration"]
    for node in nodes:
        if node.type == "declaration":
            yield from ((node.source_line, key) for key in _in_declaration(node, declarations))
        elif node.type in ("at-rule", "qualified-rule") and getattr(node, "at_keyword", "") != "supports":
            is_style = node.type == "qualified-rule"
            keys = list(_in_selector(node.prelude) if is_style else _in_at_rule(node))
            if inside_a_rule:
                keys.append("css.selectors.nesting")
            yield from ((node.source_line, key) for key in keys)
            yield from _in_block(tinycss2.parse_blocks_contents(node.content or []), is_style)


def _in_selector(tokens):
    selector = tinycss2.serialize(tokens)
    yield from (f"css.selectors.{name}" for name in re.findall(r":([a-z-]+)", selector))
    if re.search(r":nth-[a-z-]+\([^)]* of ", selector):
        yield "css.selectors.nth-child.of_syntax"


def _in_at_rule(rule):
    key, prelude = f"css.at-rules.{rule.lower_at_keyword}", tinycss2.serialize(rule.prelude)
    yield key
    yield from (f"{key}.{name}" for name in re.findall(r"\((?:min-|max-)?([a-z-]+)", prelude))
    if re.search("[<>=]", prelude):
        yield f"{key}.range_syntax"
    if re.search(r"\bor\b", prelude):
        yield f"{key}.or_syntax"


def _in_declaration(declaration, block):
    name, tokens = declaration.lower_name, list(_flattened(declaration.value))
    key, earlier = f"css.properties.{name}", [each.lower_name for each in block[: block.index(declaration)]]
    if f"-webkit-{name}" not in earlier or lacking(key, prefix="-webkit-"):
        yield key
    # A browser drops a value that it cannot read and keeps the one before, unless it had to wait for a var().
    is_read_late = name.startswith("--") or any(getattr(token, "name", "") == "var" for token in tokens)
    if name in earlier and not is_read_late:
        return
    if name == "content" and "/" in declaration.value:
        yield f"{key}.alt_text"
    for token in tokens:
        if token.type == "ident" and f"-webkit-{name}" not in earlier:
            yield f"{key}.{token.lower_value}"
        elif token.type == "dimension":
            yield _key_of_unit(token.lower_unit)
        elif token.type == "function":
            function = _functions().get(token.lower_name, f"{key}.{token.lower_name}")
            yield function
            if tinycss2.serialize(token.arguments).lstrip().startswith("from "):
                yield f"{function}.relative_syntax"


def _flattened(tokens):
    for token in tokens:
        yield token
        yield from _flattened(getattr(token, "arguments", []))


def _key_of_unit(unit):
    name = next((family for units, family in UNIT_FAMILIES.items() if re.fullmatch(units, unit)), unit)
    return f"css.types.length.{name}"


@cache
def _functions():
    """The shortest key of each type, by its last word."""
    keys = sorted((key for key in features() if key.startswith("css.types.")), key=len, reverse=True)
    return {key.rpartition(".")[2]: key for key in keys}
