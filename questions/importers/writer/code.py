"""Writes the parameters and the Python block. They hold our own names, numbers, and texts as literals."""

from questions.importers.formulas.dataset import Dataset
from questions.importers.formulas.python import as_python, definitions_for
from questions.importers.formulas.tree import Formula
from questions.importers.numerals import written
from questions.importers.writer.section import Section

LINE_LENGTH = 100


class Program:
    def __init__(self, sections: dict[str, Section], dataset: Dataset, stored_in: str) -> None:
        """`stored_in` is the column, if any, that has the answers of the only part."""
        self.sections, self.dataset, self.stored_in = sections, dataset, stored_in
        used = [*dataset.shown, *(formula for section in sections.values() for formula in section.formulas)]
        needed = dataset.needed_for(used)
        self.steps = {name: formula for name, formula in dataset.steps.items() if name in needed}
        self.formulas: list[Formula] = [*used, *self.steps.values()]
        self.variables = [name for name in dataset.rows[0] if name in needed]
        self.columns = [*self.variables, stored_in] if stored_in else self.variables
        self.has_rows = len(self.columns) > 1 or bool(stored_in)

    def parameters(self) -> list[str]:
        """Values that belong together make one parameter, whose rows are drawn whole."""
        rows = dict.fromkeys(tuple(written(row[name]) for name in self.columns) for row in self.dataset.rows)
        if self.has_rows:
            pairs = (", ".join(map("{}: {}".format, self.columns, row)) for row in rows)
            return ["parameters:", "  row:", *(f"    - {{{each}}}" for each in pairs)]
        if self.columns:
            return ["parameters:", f"  {self.columns[0]}: [{', '.join(row[0] for row in rows)}]"]
        return []

    def code(self) -> str:
        if not self.formulas and all(section.is_inferred for section in self.sections.values()):
            return ""
        lines = []
        if self.has_rows and self.variables:
            lines.append(f"{', '.join(self.variables)} = {', '.join(f'row.{n}' for n in self.variables)}")
        lines += [f"{name} = {as_python(formula)}" for name, formula in self.steps.items()]
        lines += [_declaration(name, section) for name, section in self.sections.items()]
        blocks = [*sorted(set[str]().union(*map(definitions_for, self.formulas))), "\n".join(lines)]
        if self.stored_in:
            (name,) = self.sections
            blocks.append(f'def verify(row):\n    return {{"{name}": row.{self.stored_in}}}')
        return "\n\n".join(blocks)


def _declaration(name: str, section: Section) -> str:
    opening, closing = f"{section.function}(", ")"
    if section.is_a_fact:
        opening, closing = f"fact({opening}", "))"
    line = f"{name} = {opening}{', '.join(section.arguments)}{closing}"
    if len(line) <= LINE_LENGTH:
        return line
    return "\n".join([f"{name} = {opening}", *(f"    {each}," for each in section.arguments), closing])
