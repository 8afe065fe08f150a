"""Checks that the sizes in an answer fit together, and picks the operation that each symbol stands for."""

from grading.arithmetic.entrywise import are_vectors_or_numbers, on_each
from grading.arithmetic.expectations import OPERATORS, drawn_name
from grading.arithmetic.functions import CONDITIONS, FUNCTIONS
from grading.arithmetic.operations import cost
from grading.arithmetic.ranges import Ranges
from grading.arithmetic.scope import Scope
from grading.arithmetic.shape_rules import RULES, is_entrywise
from grading.arithmetic.shaped import Shaped, built, identity, zeros
from grading.arithmetic.sizes import SCALAR, Shape
from grading.errors import Unreadable, quote
from grading.tree import NOTHING, SERIES, Apply, Node, Number, Variable, apply, is_op, number, ungrouped

_OF_NUMBERS = frozenset({"+", "*", "neg", "/", "^", "%", "pi", "e", *FUNCTIONS})


def resolve(tree: Node, scope: Scope) -> Shaped:
    plain = None if scope.shapes or scope.laws else _in_numbers(tree)
    return _Resolver(scope).shaped(tree) if plain is None else Shaped(plain)


def _in_numbers(node: Node) -> Node | None:
    """The quick way, for a tree in which nothing can be a matrix."""
    node = _desugared(node)
    if not isinstance(node, Apply):
        return node
    if node.op not in _OF_NUMBERS:
        return None
    args = [arg for arg in map(_in_numbers, node.args) if arg is not None]
    return Apply(node.op, tuple(args)) if len(args) == len(node.args) else None


def _desugared(node: Node) -> Node:
    node = ungrouped(node)
    if type(node) is Apply and node.op == "^" and is_op(ungrouped(node.args[0]), "e"):
        return apply("exp", node.args[1])
    if type(node) is Apply and node.op == "frac":
        return apply("*", node.args[0], apply("/", node.args[1]))
    return node


class _Resolver:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._ranges = Ranges(scope)
        self._is_averaged = False  # whether this is inside E, Var, Cov or P

    def shaped(self, node: Node) -> Shaped:
        node = _desugared(node)
        if isinstance(node, Number):
            return Shaped(node)
        if isinstance(node, Variable):
            return self._variable(node.name)
        if node.op in SERIES:
            return self._series(node)
        if node.op in OPERATORS:
            return self._expectation(node)
        if node.op == "entry":
            return self._entry(*node.args)
        args = list(map(self.shaped, node.args))
        if node.op == "matrix":
            return built("matrix", args, Shape(len(args), args[0].shape.columns), 0)
        return self._operation(node.op, args)

    def _operation(self, op: str, args: list[Shaped]) -> Shaped:
        shapes = self._scope.shapes
        if op in ("det", "trace", "abs") and len(sizes := set(shapes.values())) == 1:
            args = [args[0].fitted_to(*sizes)]
        if op == "eye" and isinstance(size := args[0].tree, Variable) and size.name in self._scope.sizes:
            return identity(size.name)
        if op == "transpose" and args[0].shape == SCALAR and self._scope.sizes:
            self._refuse_unclear_transpose(args[0].tree)
        if shapes and is_entrywise(op, args):
            each = on_each(op, args)
            return built("÷", [each], each.shape, 0) if op == "/" else each
        if op in RULES:
            return RULES[op](op, args)
        if all(arg.shape == SCALAR for arg in args):
            return built(op, args, SCALAR, 0)
        if (op in FUNCTIONS or op in CONDITIONS) and are_vectors_or_numbers(args):
            return on_each(op, args)
        if op == "/":
            raise Unreadable(f"You cannot divide by {args[0].shape}. For an inverse, write A^-1.")
        found = next(arg.shape for arg in args if arg.shape != SCALAR)
        raise Unreadable(f"{op} needs a number, but is given {found}.")

    def _refuse_unclear_transpose(self, of: Node) -> None:
        if isinstance(of, Number) and of.value == 1:
            raise Unreadable(
                "1 is a number here, not a vector of ones. To add a vector's entries, write sum(v)."
            )
        if "T" in self._scope.sizes:
            raise Unreadable("^T is a transpose here. For a number to the power T, write pow(a, T).")

    def _variable(self, name: str) -> Shaped:
        scope = self._scope
        if name in scope.rows:
            raise Unreadable(f"{quote(name)} needs an index: {name}_i is row i of {scope.rows[name]}.")
        shape = scope.shapes.get(name, SCALAR)
        if name not in scope.laws:
            return Shaped(Variable(name), shape)
        if not self._is_averaged:
            raise Unreadable(f"{quote(name)} is random, so it must be inside E[…], Var(…) or Cov(…, …).")
        return Shaped(Variable(drawn_name(name)), shape)

    def _entry(self, base: Node, *indices: Node) -> Shaped:
        if isinstance(base, Variable) and base.name in self._scope.rows:
            whole, sides = self._variable(self._scope.rows[base.name]), self._scope.sides_of(base.name)
            is_row = len(indices) == 1
        else:
            whole, is_row = self.shaped(base), False
            sides = whole.shape.sides
        name = quote(base.name) if isinstance(base, Variable) else "What has the index"
        if len(indices) != len(sides) and not is_row:
            needs = ("it has no entries", "an entry needs one index", "an entry needs two indices")
            raise Unreadable(f"{name} is {whole.shape}, so {needs[len(sides)]}.")
        places = [self._number(index, "An index") for index in indices]
        for place, side in zip(places, sides, strict=False):
            self._ranges.note(place.tree, side)
        if is_row and sides[1] != 1:
            return built("row as a column", [whole, *places], Shape(sides[1], 1), 4)
        return built("entry", [whole, *places[: len(whole.shape.sides)]], SCALAR, 0)

    def _series(self, node: Apply) -> Shaped:
        """A sum or a product over an index."""
        body, index, low, high, condition = node.args
        assert isinstance(index, Variable)
        limits = [None if end == NOTHING else self._number(end, "A limit").tree for end in (low, high)]
        self._ranges.open(index.name)
        term = self.shaped(body)
        wanted = Shaped(NOTHING) if condition == NOTHING else self._number(condition, "A condition")
        first, last = self._ranges.close(*limits)
        if node.op == "prod" and term.shape != SCALAR:
            raise Unreadable(f"A product sign needs a number after it, but is given {term.shape}.")
        empty = zeros(term.shape).tree if node.op == "sum" else number(1)
        price = _price(term, wanted) + 2 * term.shape.area
        tree = apply(node.op, term.tree, index, first, last, wanted.tree, empty, number(price))
        return Shaped(tree, term.shape)

    def _expectation(self, node: Apply) -> Shaped:
        outer, self._is_averaged = self._is_averaged, True
        args = [self._number(arg, f"What is inside {node.op}") for arg in node.args]
        self._is_averaged = outer
        laws = Apply("laws", tuple(self._scope.laws.values()))
        return Shaped(apply(node.op, *(arg.tree for arg in args), laws, number(_price(*args) + 4)))

    def _number(self, node: Node, role: str) -> Shaped:
        shaped = self.shaped(node)
        if shaped.shape != SCALAR:
            raise Unreadable(f"{role} must be a number, not {shaped.shape}.")
        return shaped


def _price(*parts: Shaped) -> int:
    return sum(cost(part.tree) + part.matrix_work for part in parts)
