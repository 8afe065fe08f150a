"""The types of evaluation."""

from collections.abc import Callable, Mapping
from typing import Any

from grading.arithmetic.matrices import Value
from grading.tree import Node

Point = Mapping[str, Value]  # a value for each variable
Step = Callable[[Point], Any]  # computes one node of a tree
Compile = Callable[[Node], Step]
Spend = Callable[[int], None]  # draws on the budget
