from functools import partial

import pytest
from django.conf import settings

from exams.grades.marking import grade_attempt
from exams.models import Attempt
from questions.markup import render_markdown
from tests.support.bank import keys_of
from tests.support.other_browsers import click_on, firefox, wait_for, webkit
from tests.support.processes import eventually

# In ems, once the font has arrived: the height of each letter with its accent, and of each opening bracket.
HEIGHTS = """
const [html, done] = arguments;
const sample = Object.assign(document.createElement("div"), { innerHTML: html });
document.body.append(sample);
sample.style.fontSize = "100px";
document.fonts.load('1em "Exam Math"').then(() => {
  const measured = [...sample.querySelectorAll("mover, mo:first-child")];
  done(measured.map((each) => each.getBoundingClientRect().height / 100));
});
"""


@pytest.mark.parametrize("start", [firefox, webkit])
def test_an_exam_is_sat(start, tmp_path, live_server, transactional_db, student, exam, client_of):
    session = client_of(student).cookies[settings.SESSION_COOKIE_NAME]
    with start(tmp_path) as browser:
        find, click = partial(wait_for, browser), partial(click_on, browser)
        browser.get(f"{live_server.url}/help/browsers/")
        browser.add_cookie({"name": session.key, "value": session.value, "path": "/"})
        browser.get(live_server.url + exam.get_absolute_url())
        click("form[action$='/start/'] button")
        find("#save-state[data-state]")
        attempt = Attempt.objects.get()
        keys = keys_of(attempt)

        find("#q1-faulty input").send_keys(keys["faulty"])
        find("#q1-faulty .echo mfrac")
        find("#q2-slope input").send_keys(keys["slope"])
        find("#q2-slope .echo math")  # it moves all that is below it, and so would make a click miss
        find("#save-state[data-state=saved]")
        click(f"#q2-shape input[value='{keys['shape']}']")
        find("#q3-remedy textarea").send_keys("It overfits.")
        click("#q3 .flag")
        find("#q3 .flag[aria-pressed=true]")
        find("#save-state[data-state=saved]")
        browser.refresh()
        find("#save-state[data-state]")
        assert find("#q3-remedy textarea").get_property("value") == "It overfits."

        click("[data-finish]")
        assert "Flagged" in find("#last-look[open] #loose-ends").text
        click("#submit")
        eventually(lambda: Attempt.objects.get().closed_at)
        grade_attempt(attempt.pk)
        assert find(".score").text == "12 of 36 points"

        maths = render_markdown(r"$\hat x$ $\bar x$ $\begin{bmatrix} 1 \\ 2 \\ 3 \\ 4 \end{bmatrix}$")
        hat, bar, bracket = browser.measure(HEIGHTS, maths)
        assert max(hat, bar) < (0.95 if start is webkit else 1.1)  # Firefox counts the room under the letter
        assert bracket > 3
