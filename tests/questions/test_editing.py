"""Starting a question, saving drafts, publishing and reverting."""

import pytest

from questions import versions
from questions.availability import set_withdrawn
from questions.checking.report import check_question
from questions.format.template import read_template
from questions.models import Draft, Question, Version
from questions.starters import STARTERS, starter
from tests.support.authoring import DOUBLING, REWORDED, WRONG_KEY, own, url, work
from tests.support.bank import add_question
from tests.support.database import at_once, while_uncommitted


@pytest.fixture
def version(course):
    return add_question("doubling", DOUBLING, course)


def save(client, course, source, replaces="", base=1):
    fields = {"source": source, "base": base, "replaces": replaces}
    return client.post(url("save_draft", course, "doubling"), fields).json()


def publish(client, course, source, base=1, **fields):
    return client.post(url("edit", course, "doubling"), {"source": source, "base": base, **fields})


def in_editor(client, course, slug="doubling"):
    return client.get(url("edit", course, slug)).context["source"]


@pytest.mark.parametrize("name", STARTERS)
def test_each_starter_passes_its_checks(name):
    report = check_question(starter(name), 8, trusted=True)
    assert (report.errors, report.warnings) == ([], [])


@pytest.mark.parametrize("title", ["Bayes: a #1 \\1 'rule'", "no", "Größe über 3"])
def test_a_new_question_is_a_starter_with_its_title(author, course, title):
    page = author.post(
        url("new", course), {"title": title, "starter": "matrix", "exams_only": "on"}, follow=True
    )
    assert read_template(page.context["source"]).title == title
    assert "matrix(" in page.context["source"]
    assert course.reservations.get().slug == page.context["slug"]
    assert page.context["slug"] in author.get(url("list", course)).text


@pytest.mark.parametrize("slug", ["doubling", "taken", "a/b", ".hidden", "README"])
def test_an_id_must_be_free_and_fit_for_a_file(author, colleague, course, version, slug):
    colleague.post(url("new", course), {"title": "Taken", "starter": "set"})
    page = author.post(url("new", course), {"title": "T", "slug": slug, "starter": "set"})
    assert list(page.context["form"].errors) == ["slug"]


def test_a_copy_leaves_the_original_alone(author, course):
    add_question("doubling", DOUBLING)
    author.post(url("copy", course, "doubling"), {"title": "Mine"})
    assert in_editor(author, course, "mine") == DOUBLING.replace("Doubling", "Mine")
    assert in_editor(author, course) == DOUBLING


def test_each_instructor_has_a_draft_of_their_own(author, colleague, course, version):
    save(author, course, "\nnot yet a question\r\n")
    assert in_editor(author, course) == "\nnot yet a question\n"
    assert in_editor(colleague, course) == DOUBLING
    assert "instructor also has a draft" in colleague.get(url("edit", course, "doubling")).text


def test_a_stale_tab_can_neither_overwrite_nor_discard_a_draft(author, course, version):
    first = save(author, course, "one")["revision"]
    second = save(author, course, "two", first)
    assert save(author, course, "two", first) == second
    assert save(author, course, "stale", first)["conflict"]["source"] == "two"
    author.post(url("discard_draft", course, "doubling"), {"replaces": first})
    assert in_editor(author, course) == "two"
    author.post(url("discard_draft", course, "doubling"), {"replaces": second["revision"]})
    assert in_editor(author, course) == DOUBLING


def test_publishing_twice_makes_one_untrusted_version(author, course, version):
    for _ in range(2):
        assert publish(author, course, REWORDED.replace("\n", "\r\n")).status_code == 302
    latest = own(course).latest
    assert (latest.number, latest.source, latest.trusted) == (2, REWORDED, False)
    assert not Draft.objects.exists()
    assert "Checking version 2: 0 of 50" in author.get(url("detail", course, "doubling")).text
    work()
    assert author.get(url("progress", course, "doubling"))["HX-Refresh"] == "true"


def test_nobody_publishes_over_a_colleague_unawares(author, colleague, course, version):
    publish(colleague, course, REWORDED)
    mine = DOUBLING.replace("Double it.", "Double that.")
    page = publish(author, course, mine)
    assert "colleague published version 2" in page.text
    assert "<del>Think of the number" in page.text
    assert (own(course).latest.source, in_editor(author, course)) == (REWORDED, mine)

    publish(colleague, course, WRONG_KEY, base=2)
    assert "published version 3" in publish(author, course, mine, over=2).text
    publish(author, course, mine, over=3)
    assert own(course).latest.source == mine


@pytest.mark.parametrize(
    ("source", "cause"),
    [(DOUBLING.replace("topic:", "topics:"), "Line 3"), (DOUBLING + "é" * 50_000, "limit of 100 kB")],
    ids=["bad setting", "too large"],
)
def test_a_refused_text_comes_back_with_the_cause(author, course, version, source, cause):
    page = publish(author, course, source)
    assert cause in page.text
    assert page.context["source"] == source
    assert Version.objects.count() == 1


def test_a_stale_tab_cannot_publish_over_a_newer_draft(author, course, version):
    first = save(author, course, REWORDED)["revision"]
    save(author, course, REWORDED + "Mended.", first)
    page = publish(author, course, REWORDED, replaces=first).text
    assert "Another tab has changed this draft" in page
    assert "Draft saved" not in page
    assert (own(course).latest, in_editor(author, course)) == (version, REWORDED + "Mended.")


def test_publishing_does_not_undo_a_withdrawal_unawares(author, colleague, course, version):
    colleague.post(url("withdraw", course, "doubling"), {"withdrawn": "yes"})
    assert "Publish and restore" in publish(author, course, REWORDED).text
    author.post(url("revert", course, "doubling", 1), {"base": 1})
    assert (own(course).is_withdrawn, own(course).latest) == (True, version)

    publish(author, course, REWORDED, restore=1)
    assert not own(course).is_withdrawn
    assert not Question.objects.of_course(course).dealable()  # least of all the text that was withdrawn
    work()
    assert Question.objects.of_course(course).dealable().get().current.source == REWORDED


def test_publishing_does_not_undo_a_restore_unawares(author, colleague, course):
    add_question("doubling", DOUBLING)
    restored = add_question("doubling", REWORDED, course)
    colleague.post(url("withdraw", course, "doubling"), {"withdrawn": "yes"})
    base = author.get(url("edit", course, "doubling")).context["base"]
    colleague.post(url("withdraw", course, "doubling"))
    assert "<del>Think of the number" in publish(author, course, DOUBLING + "More.", base=base).text
    assert own(course).latest == restored


def test_a_stale_page_does_not_withdraw_a_newer_version(author, colleague, course, version):
    publish(colleague, course, REWORDED)
    page = author.post(url("withdraw", course, "doubling"), {"withdrawn": "yes", "base": 1}, follow=True)
    assert "Nothing was changed" in page.text
    assert not own(course).is_withdrawn


def test_exams_only_goes_with_a_discarded_draft_but_stays_with_a_question(author, course):
    author.post(url("new", course), {"title": "Doubling", "starter": "set", "exams_only": "on"})
    editor = author.get(url("edit", course, "doubling"))
    author.post(url("discard_draft", course, "doubling"), {"replaces": editor.context["replaces"]})
    assert not course.reservations.exists()

    assert 'name="exams_only"' in editor.text
    publish(author, course, DOUBLING, base=0, exams_only="yes")  # from a tab that was still open
    author.post(url("discard_draft", course, "doubling"), {"replaces": save(author, course, "x")["revision"]})
    assert course.reservations.get().slug == "doubling"


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("base", [0, 1], ids=["a new question", "an edit"])
def test_of_two_authors_at_once_one_publishes_and_the_other_keeps_a_draft(author, colleague, course, base):
    if base:
        add_question("doubling", DOUBLING, course)
    texts = {author: DOUBLING + "Mine.", colleague: DOUBLING + "Theirs."}
    replies = at_once(lambda client: publish(client, course, texts[client], base=base), *texts)
    statuses = {reply.status_code: text for reply, text in zip(replies, texts.values(), strict=True)}
    assert (own(course).latest.source, Draft.objects.get().source) == (statuses[302], statuses[200])
    assert Version.objects.count() == base + 1


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        (lambda course: set_withdrawn(course, "doubling", True), "has been withdrawn"),
        (lambda course: versions.publish(course, "doubling", WRONG_KEY, trusted=True), "a newer version"),
    ],
    ids=["withdrawal", "publication"],
)
def test_publishing_waits_for_a_colleagues_change(author, course, version, change, refusal):
    with while_uncommitted(lambda: change(course)):
        assert refusal in publish(author, course, REWORDED).text
    assert not Version.objects.filter(source=REWORDED).exists()


def test_history_shows_changes_and_reverts(author, course, version):
    publish(author, course, REWORDED)
    history = author.get(url("history", course, "doubling")).text
    assert "<del>Take the number" in history
    assert "<ins>Think of the number" in history

    author.post(url("revert", course, "doubling", 1), {"base": 1})  # from a page that never showed version 2
    assert own(course).latest.number == 2
    author.post(url("revert", course, "doubling", 1), {"base": 2})
    work()
    assert (own(course).current.number, own(course).current.source) == (3, DOUBLING)


def test_editing_a_built_in_question_makes_the_courses_own(author, course):
    built_in = add_question("doubling", DOUBLING)
    publish(author, course, REWORDED, base=0)
    assert built_in.question.versions.count() == 1
    assert "<del>Take the number" in author.get(url("history", course, "doubling")).text


CHANGES = [("new",), ("upload",), ("revert", "doubling", 1)] + [
    (name, "doubling")
    for name in ("copy", "edit", "save_draft", "discard_draft", "preview_draft", "reserve", "withdraw")
]


def test_only_the_courses_instructors_change_anything(course, version, ta, student, outsider, client_of):
    for person, status in (ta, 403), (student, 403), (outsider, 404):
        client = client_of(person)
        assert {client.post(url(name, course, *rest)).status_code for name, *rest in CHANGES} == {status}
    assert client_of(outsider).get(url("edit", outsider.course, "doubling")).status_code == 404
