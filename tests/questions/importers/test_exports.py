import pytest

from questions.bankfiles import BadBank
from tests.support.authoring import zipped
from tests.support.foreign_banks import answer, category, moodle, outcome_of, outcomes_of, quiz, yes_or_no

A, B = yes_or_no("Is A so?"), yes_or_no("Is B so?")


def ids(*questions, known=None):
    files = [outcome.file for outcome in outcomes_of(quiz(*questions), known=known)]
    return {file.template.prompt.text: file.slug for file in files}


def test_ids_survive_additions_reordering_and_corrections():
    other = yes_or_no("Another?", name="Another")
    before = ids(A, B, other)
    after = ids(yes_or_no("New?"), other.replace("Another?", "Reworded?"), B.replace("Yes", "Aye"), A)
    assert len(set(after.values())) == 4
    assert [after[text] for text in ("Is A so?", "Is B so?", "Reworded?")] == list(before.values())


def test_an_imported_question_keeps_its_id_when_a_namesake_comes_or_goes():
    first = outcome_of(A).file
    both = ids(B, A, known={first.slug: {first.source}})
    assert both["Is A so?"] == first.slug != both["Is B so?"]
    known = {first.slug: {first.source}, both["Is B so?"]: {"an earlier text"}}
    assert ids(B, known=known) == {"Is B so?": both["Is B so?"]}


def test_an_id_does_not_depend_on_how_a_name_s_accents_and_spaces_are_spelt():
    assert ids(yes_or_no(name="Café noir")) == ids(yes_or_no(name="Cafe\u0301\N{NO-BREAK SPACE}noir"))


def test_near_copies_are_all_kept_and_true_copies_once():
    near = [moodle("numerical", "How much?", answer(key)) for key in (1, 2, 1)]
    first, second, copy, elsewhere = outcomes_of(quiz(*near, category("Other"), near[0]))
    assert len({first.file.slug, second.file.slug, elsewhere.file.slug}) == 3
    assert "a copy" in copy.refusal


@pytest.mark.parametrize(
    "name", ["../../etc/passwd", "README", ".hidden", "回帰" * 200, "a: 'b' #c\n- d", ""]
)
def test_any_name_makes_a_path_within_the_folder(name):
    [outcome] = outcomes_of(quiz(category(name), yes_or_no(name=name)))
    assert not any(step.startswith(".") or not step for step in outcome.file.path.split("/"))
    assert len(outcome.file.path.encode()) < 255


SAVED = {
    "a byte order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1252": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "a blank first line": lambda text: f"\n{text}".encode(),
    "a control from Word": lambda text: text.replace("Café", "Café\x0b").encode(),
    "a doctype": lambda text: text.replace("<quiz>", "<!-- <a> --><!DOCTYPE quiz><quiz>").encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_alike_however_it_was_saved(way):
    data = quiz(yes_or_no("Café\n“au lait”?"))
    assert outcomes_of(SAVED[way](data.decode())) == outcomes_of(data)


REFUSED = {
    "declares XML entities": lambda: b'<!DOCTYPE quiz [<!ENTITY a "aaaa">]><quiz>&a;</quiz>',
    "limit of 100 deep": lambda: quiz("<a>" * 101),
    "200,000 XML elements": lambda: quiz("<a/>" * 200_001),
    "limit of 4,000,000 tags": lambda: quiz("<a/>" * 4_000_001),
    "limit of 2,500 questions": lambda: quiz(*[A] * 2501),
    "limit of 50 MB": lambda: b" " * 50_000_001,
    "cut short: no element found: line 2": lambda: quiz(A)[:-7],
    "no questions in it": lambda: b"<assessmentItem/>",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_export_is_refused_with_its_cause(cause):
    with pytest.raises(BadBank, match=cause):
        outcomes_of(zipped({"bank.xml": REFUSED[cause]()}, compresslevel=1), "bank.zip")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("<div>" * 101, "limit of 100 deep"),
        ("<li>a" * 501, "500 list items"),
        ("a" * 100_001, "limit of 100,000"),
        ("é" * 60_000, "100 kB"),
    ],
    ids=["deep", "list", "long", "large"],
)
def test_a_text_past_the_limits_leaves_out_only_its_question(text, cause):
    bad, good = outcomes_of(quiz(yes_or_no(text), A))
    assert cause in bad.refusal
    assert good.file
