"""A question whose check shares the mistake in its key, and fixes of it."""

from tests.support.bank import sit

FAULTY = """\
---
title: A square
topic: probability/basics
parameters:
  side: {from: 5, to: 30}
---
```python
area = number(side * 2)
length = number(4 * side)
shape = choice()

def verify(side):
    return {"area": side * 2, "length": sum([side] * 4)}
```
A square has sides of <<side>>.

## area
What is its area?

## length
How long is its edge?

## shape
What else is it?

- [ ] A circle
- [ ] A triangle
- [x] A rhombus
- [ ] A line

## Solution
Double the side: <<area>>.
"""
FIXED = FAULTY.replace("side * 2", "side ** 2").replace("Double the side", "Square the side")
REWORDED = FIXED.replace("How long is its edge?", "How long is its boundary?")


def side_of(attempt):
    return attempt.items.get().variant.content.parameters["side"]


def sit_right(attempt, **texts):
    """With the true area, which the faulty key rejects."""
    return sit(attempt, area=str(side_of(attempt) ** 2), **texts)


def sit_wrong(attempt, **texts):
    return sit(attempt, area=str(side_of(attempt) * 2), **texts)


def totals(attempt):
    attempt.refresh_from_db()
    return attempt.earned, attempt.points
