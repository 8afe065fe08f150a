"""A template's Python block, rewritten so that each of its steps goes through one function.

`a * sqrt(b)` becomes `__step__(1, __operator__.mul, a, __step__(0, sqrt, b))`. The number is the step's
site. Whoever runs the program supplies `__step__`, and so can get any step wrong, or round it.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType

from questions.drawing.code import FILENAME, syntax_tree
from questions.format.template import Passage

STEP, OPERATOR = "__step__", "__operator__"
OPERATIONS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.MatMult: "matmul",
    ast.Div: "truediv",
    ast.Pow: "pow",
}
NUMERIC_PARTS = {"number", "integer", "vector", "matrix", "direction", "set_of", "interval", "blank"}


@dataclass(frozen=True)
class Site:
    statement: int  # the line on which it starts
    leads_to_a_key: bool
    divides_by_a_name: bool
    is_bookkeeping: bool  # it finds an index or the end of a range, which a student would not call a step


@dataclass(frozen=True)
class RewrittenBlock:
    code: CodeType
    sites: list[Site]


@lru_cache(maxsize=4)
def program_of(block: Passage) -> RewrittenBlock:
    tree = _Pruner().visit(syntax_tree(block.text, block.line, "exec"))
    rewriter = _Rewriter(_lines_behind_keys(tree))
    rewriter.visit(tree)
    ast.fix_missing_locations(tree)
    return RewrittenBlock(compile(tree, FILENAME, "exec"), rewriter.sites)


def _lines_behind_keys(tree: ast.Module) -> set[int]:
    """Those of the statements that a numeric key may depend on. Nothing else is worth getting wrong."""
    needed, lines = set(NUMERIC_PARTS), set[int]()
    for statement in reversed(tree.body * 2):  # twice, since a function may use what is set below it
        used = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
        if used & NUMERIC_PARTS or _names_set_by(statement) & needed:
            needed |= used
            lines.update(range(statement.lineno, (statement.end_lineno or 0) + 1))
    return lines


def _names_set_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    # Any other statement, such as a loop that fills a list, may change whatever it mentions.
    targets = statement.targets if isinstance(statement, ast.Assign) else [statement]
    return {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}


class _Pruner(ast.NodeTransformer):
    """Removes calls of `mistake`, `require` and `for_working`, which take time and lead to no key."""

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if _name_called(node) in ("mistake", "require", "for_working") and not _has_effects(node):
            return ast.Constant(None)
        return self.generic_visit(node)


class _Rewriter(ast.NodeTransformer):
    def __init__(self, lines_behind_keys: set[int]) -> None:
        self.lines_behind_keys = lines_behind_keys
        self.sites: list[Site] = []
        self.line = 0
        self.bookkeeping: set[ast.AST] = set()

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.stmt):
            self.line = node.lineno
        if isinstance(node, ast.Subscript):
            self.bookkeeping.update(ast.walk(node.slice))
        if isinstance(node, ast.Call) and _name_called(node) == "range":
            self.bookkeeping.update(ast.walk(node))
        visited: ast.AST = super().visit(node)
        return visited

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        name = OPERATIONS.get(type(node.op))
        by_name = name == "truediv" and (
            isinstance(node.right, ast.Name) or _name_called(node.right) == "len"
        )
        self.generic_visit(node)
        return self._step(node, _operator(name), [node.left, node.right], by_name=by_name) if name else node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return self._step(node, _operator("neg"), [node.operand]) if isinstance(node.op, ast.USub) else node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        name = OPERATIONS.get(type(node.op))
        if not name or any(isinstance(each, ast.Call) for each in ast.walk(node.target)):
            return node  # the target must be safe to work out twice
        before = ast.parse(ast.unparse(node.target), mode="eval").body
        self.generic_visit(node)
        step = self._step(node, _operator(f"i{name}"), [before, node.value])
        return ast.Assign([node.target], step)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        if _name_called(node) in ("super", "locals", "globals", "vars", "eval"):  # these look at their caller
            return node
        return self._step(node, node.func, node.args, node.keywords)

    def visit_Match(self, node: ast.Match) -> ast.stmt:
        """A pattern such as `-1` must stay as it is."""
        for case in node.cases:
            case.body = [self.visit(statement) for statement in case.body]  # type: ignore[misc]
        return node

    def _step(
        self,
        node: ast.AST,
        function: ast.expr,
        args: list[ast.expr],
        keywords: Sequence[ast.keyword] = (),
        by_name: bool = False,
    ) -> ast.expr:
        site = ast.Constant(len(self.sites))
        self.sites.append(
            Site(self.line, self.line in self.lines_behind_keys, by_name, node in self.bookkeeping)
        )
        return ast.Call(ast.Name(STEP, ast.Load()), [site, function, *args], list(keywords))


def _operator(name: str) -> ast.expr:
    return ast.Attribute(ast.Name(OPERATOR, ast.Load()), name, ast.Load())


def _name_called(node: ast.expr) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def _has_effects(call: ast.Call) -> bool:
    """Whether the rest of the block would run differently without it."""
    return any(
        isinstance(node, ast.NamedExpr) or (isinstance(node, ast.Name) and node.id in ("pick", "rng"))
        for node in ast.walk(call)
    )
