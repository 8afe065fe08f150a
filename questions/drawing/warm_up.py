"""Uses sympy and numpy once before forking, so that no job waits for what they load on first use."""

from questions.drawing.draws import draw_one
from questions.sandbox.jobs import DrawOne

REHEARSAL = """\
---
title: Rehearsal
parameters:
  a: [0.3]
---
```python
x = variable("x", "positive")
size = number(sqrt(2 + a) * log(3) + exp(-a), mistake(a, "Not $<<a>>$."))
slope = expression(expand(diff(size * x**2 / (1 + x), x).subs(x, 2 * x)))
square = matrix(Matrix([[a, 1], [1, 2]]) ** 2)
```
## size
## slope
## square
## Solution
$<<slope>> = <<size>>$ and <<square>>
"""


def warm_up() -> None:
    draw_one(DrawOne(REHEARSAL, seed=0))
