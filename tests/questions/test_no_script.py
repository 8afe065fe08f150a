"""Nothing that an author writes can run in the browser of a student or a TA."""

import json

import pytest
from bs4 import BeautifulSoup

from exams.sitting.attempts import start_attempt
from tests.support.authoring import url
from tests.support.bank import add_question, sit

TEXTS = [
    "<script>alert(1)</script> <img src=x onerror=alert(1)> <svg onload=alert(1)> <iframe srcdoc=x>",
    "[a](javascript:alert(1)) [b](data:text/html,x) <javascript:alert(1)> [c](java&#115;cript:alert(1))",
    '[a](data:image/svg+xml,%3Csvg/onload=alert%281%29%3E) ![a" onerror="alert(1)](data:image/svg+xml,a)',
    "![figure](data:image/svg+xml,%3Csvg%3E%3Cscript%3Ealert%281%29%3C/script%3E%3C/svg%3E)",
    r"$\text{</math><script>alert(1)</script>}$ <div hx-get=/ hx-trigger=load></div>",
]
QUESTION = """\
---
title: {title}
parameters:
  text: [{quoted}]
  n: {{from: 1, to: 1000}}
---
```python
figure = plot("<script>alert(1)</script>")
figure.set_title("</text><script>alert(1)</script>")
typed = integer(1, mistake(2, text))
picked = choice()
told = written()

def verify():
    return {{"typed": 1}}
```
<<text>> <<n>>

<<figure>>

## typed
<<text>>

## picked
- [x] <<text>>
  > <<text>>
- [ ] No

## told
- [1] <<text>>

### Model answer
<<text>>

## Solution
<<text>>
"""


def assert_inert(html):
    page = BeautifulSoup(html, "html.parser")
    assert "alert" in page.get_text()
    assert not page.select(
        "script:not([src], [type='application/json']), iframe, object, embed, [hx-get='/']"
    )
    for tag in page.find_all():
        assert not [name for name in tag.attrs if name.startswith("on")]
        assert not tag.get("href", "").startswith(("javascript:", "data:"))
    # A browser runs no script in an image, and asks nothing of another host for one of these.
    assert all(image.get("src", "data:image/svg+xml,").startswith("data:") for image in page.select("img"))
    assert not page.select(".prose svg")


@pytest.mark.django_db
def test_markdown_and_figures_carry_no_script(course, student, ta, client_of):
    source = QUESTION.format(title=json.dumps(TEXTS[0]), quoted=json.dumps(" ".join(TEXTS)))
    add_question("marked-up", source, course, variants=1)
    exam = course.exams.create(
        slug="e", source="title: E\nminutes: 5\nsections:\n  - questions: [marked-up]\n    points: 3\n"
    )
    attempt = start_attempt(student, exam)
    pages = [client_of(student).get(attempt.get_absolute_url())]
    pages.append(client_of(student).get(sit(attempt, typed="2").get_absolute_url(), follow=True))

    staff = client_of(ta)
    pages += [staff.get(url("list", course))]
    pages += [staff.get(url(name, course, "marked-up")) for name in ("detail", "history")]
    for fields in {"answer-typed": "2"}, {"answer-typed": TEXTS[0]}, {"table": "true"}:
        pages.append(staff.post(url("preview", course, "marked-up"), fields))
    assert BeautifulSoup(pages[0].text, "html.parser").select(".prose img[src^='data:']")
    for page in pages:
        assert_inert(page.text)
