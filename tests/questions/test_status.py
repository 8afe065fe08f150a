"""What the pages say is dealt, and the ways back from a version that should not be."""

import pytest
from bs4 import BeautifulSoup

from questions.models import Question, Version
from questions.versions import publish
from tests.support.authoring import DOUBLING, REWORDED, WRONG_FOR_ONE, WRONG_KEY, own, url, work
from tests.support.bank import add_question


def page_at(client, address):
    return BeautifulSoup(client.get(address).text, "html.parser")


def press(client, page, label):
    button = next(each for each in page.select("button") if each.text == label)
    form = button.find_parent("form")
    fields = {each["name"]: each["value"] for each in [*form.select("input"), button] if each.get("name")}
    return client.post(form["action"], fields)


def badges(page):
    return {card.h2.text: card.select_one(".badge").text for card in page.select(".card")}


def test_a_failed_replacement_says_that_the_built_in_text_is_dealt(author, course):
    publish(course, "doubling", WRONG_KEY, trusted=True)
    work()
    assert "Failed, not dealt" in author.get(url("list", course)).text

    add_question("doubling", DOUBLING)
    assert "Failed, built-in text dealt" in author.get(url("list", course)).text
    assert "Students still get the built-in text" in author.get(url("detail", course, "doubling")).text
    assert badges(page_at(author, url("history", course, "doubling")))["The built-in text"] == "✓ Current"


def test_history_leads_back_to_the_built_in_text_and_hides_nothing(author, course):
    built_in = add_question("doubling", DOUBLING).question
    add_question("doubling", REWORDED, course)
    add_question("doubling", REWORDED + "More.", course)
    history = url("history", course, "doubling")
    press(author, page_at(author, history), "Go back to the built-in text")
    assert Question.objects.of_course(course).get() == built_in

    page = page_at(author, history)
    assert badges(page) == {
        "Version 2": "Withdrawn",
        "Version 1": "Withdrawn",
        "The built-in text": "✓ Current",
    }
    press(author, page, "Restore, and revert to version 1")
    assert Question.objects.of_course(course).get() == built_in
    work()
    assert Question.objects.of_course(course).get().current.source == REWORDED


@pytest.mark.parametrize("is_still_dealt", [False, True], ids=["a first check", "a check of an upgrade"])
def test_mending_starts_from_the_variant_that_failed(author, course, is_still_dealt):
    if is_still_dealt:
        add_question("doubling", DOUBLING, course).variants.update(is_outdated=True)
        Version.objects.update(source=WRONG_FOR_ONE, pool_size=0, exhausted=False, needs_recheck=True)
    else:
        publish(course, "doubling", WRONG_FOR_ONE, trusted=True)
    work()
    assert bool(own(course).latest.recheck_problem) == is_still_dealt

    mend = page_at(author, url("detail", course, "doubling")).find("a", string="Mend it")
    editor = page_at(author, mend["href"])
    assert "contradicts" in editor.select_one("#failure").text
    seed = editor.select_one("#preview [name=seed]")["value"]
    preview = url("preview_draft", course, "doubling")
    assert "contradicts" in author.post(preview, {"source": WRONG_FOR_ONE, "seed": seed}).text
    assert "contradicts" not in author.post(preview, {"source": WRONG_FOR_ONE}).text
    assert "✕" in badges(page_at(author, url("history", course, "doubling")))["Version 1"]
