"""The features that a script relies on.

Types are not known, so a member such as `x.showPopover` counts as new only if it is new on everything.
"""

import re
from collections import defaultdict
from functools import cache

import tree_sitter_javascript
from tree_sitter import Language, Parser

from compatibility.support import features, lacking

SYNTAX = {
    "class_static_block": "javascript.classes.static.initialization_blocks",
    "import_attribute": "javascript.statements.import.import_attributes",
    "using_declaration": "javascript.statements.using",
}
IN_A_PATTERN = {
    r"\(\?<[=!]": "javascript.regular_expressions.lookbehind_assertion",
    r"\(\?[ims-]+:": "javascript.regular_expressions.modifier",
    r"/[a-z]*v[a-z]*$": "javascript.builtins.RegExp.unicodeSets",
}
INTERFACES = {"window": "Window", "document": "Document", "navigator": "Navigator", "crypto": "Crypto"}

_parser = Parser(Language(tree_sitter_javascript.language()))


def features_of_script(text):
    """Each as its line and its key."""
    nodes = list(_descendants(_parser.parse(text.encode()).root_node))
    own = {_text(node) for node in nodes if _is_declared(node)}
    return [(node.start_point.row + 1, key) for node in nodes for key in _used_by(node, own)]


def _used_by(node, own):
    name = _text(node)
    if node.type in SYNTAX:
        yield SYNTAX[node.type]
    elif node.type == "regex":
        yield from (key for pattern, key in IN_A_PATTERN.items() if re.search(pattern, name))
    elif node.type == "identifier" and name not in own:
        yield from (f"{place}.{name}" for place in ("api", "api.Window", "javascript.builtins"))
    elif node.type == "member_expression":
        owner, member = (_text(node.child_by_field_name(field)) for field in ("object", "property"))
        yield from _member(owner, member, own)
    elif node.type == "arguments" and _text(node.prev_named_sibling).endswith("addEventListener"):
        yield from _event(node)


def _member(owner, member, own):
    interface = INTERFACES.get(owner, owner)
    exact = [
        f"api.{interface}.{member}",
        f"api.{interface}.{member}_static",
        f"javascript.builtins.{owner}.{member}",
    ]
    if known := [key for key in exact if key in features()]:
        return known[-1:]
    if member in own or owner.endswith("dataset"):
        return []
    return _if_new_on_everything(member)


def _event(arguments):
    name = re.match(r'\("(\w+)"', _text(arguments))
    return _if_new_on_everything(f"{name[1]}_event") if name else []


def _if_new_on_everything(member):
    keys = _members()[member]
    if not all(map(lacking, keys)):
        return []
    # If the whole interface is new, the script is caught where it first names that.
    return [key for key in keys if not lacking(key.rpartition(".")[0])][:1]


@cache
def _members():
    members = defaultdict(list)
    for key in features():
        if found := re.fullmatch(r"(?:api|javascript\.builtins(?:\.Intl)?)\.\w+\.(\w+)", key):
            members[found[1]].append(key)
    return members


def _is_declared(node):
    if node.type == "shorthand_property_identifier_pattern":
        return True
    if node.type not in ("identifier", "property_identifier"):
        return False
    parent = node.parent
    if parent.type == "member_expression":  # as in this.name = ...
        return _text(parent).startswith("this.") and parent.parent.child_by_field_name("left") == parent
    if parent.type in ("formal_parameters", "array_pattern"):
        return True
    if parent.type in ("for_in_statement", "assignment_pattern"):
        return parent.child_by_field_name("left") == node
    return any(parent.child_by_field_name(field) == node for field in ("name", "parameter", "property"))


def _descendants(node):
    yield node
    for child in node.named_children:
        yield from _descendants(child)


def _text(node):
    return node.text.decode()
