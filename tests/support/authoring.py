"""A question that is quick to check, and the steps of publishing one."""

import io
import zipfile

from django.urls import reverse

from questions.models import Question
from questions.pools import fill_neediest_pool

DOUBLING = """\
---
title: Doubling
topic: arithmetic/products
parameters:
  n: {from: 3, to: 8}
---
```python
twice = integer(2 * n, mistake(n + 2, "That *adds* two."))
more = integer(twice + 1)

def verify(n):
    return {"twice": n + n, "more": n + n + 1}
```
Take the number <<n>>.

## twice
Double it.

## more
Add one to that.

## Solution
Twice <<n>> is <<twice>>.
"""
REWORDED = DOUBLING.replace("Take the number", "Think of the number")
WRONG_KEY = DOUBLING.replace("integer(2 * n,", "integer(3 * n,")
WRONG_FOR_ONE = DOUBLING.replace("integer(2 * n,", "integer(2 * n + int(n == 8),")


def showing(value):
    """The question, with a paragraph that shows this piece of Python."""
    return DOUBLING.replace("def verify", f"shown = {value}\ndef verify").replace(
        "<<n>>.\n\n## twice", "<<n>>.\n\n<<shown>>\n\n## twice"
    )


def url(name, course, *arguments):
    return reverse(f"questions:{name}", args=[course.pk, *arguments])


def work():
    """Does what the bulk worker would."""
    while fill_neediest_pool():
        pass


def own(course, slug="doubling"):
    return Question.objects.get(course=course, slug=slug)


def zipped(files, **options):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", **{"compression": zipfile.ZIP_DEFLATED} | options) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    return output.getvalue()
