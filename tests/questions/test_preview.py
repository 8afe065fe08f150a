import pytest
from bs4 import BeautifulSoup

from tests.support.authoring import DOUBLING, REWORDED, WRONG_KEY, url
from tests.support.bank import QUESTIONS, add_question
from tests.support.templates import template


@pytest.fixture
def preview(author, course):
    def post(source=DOUBLING, **fields):
        fields = {name.replace("_", "-"): value for name, value in fields.items()}
        reply = author.post(url("preview_draft", course, "doubling"), {"source": source, **fields})
        return BeautifulSoup(reply.text, "html.parser")

    return post


def texts(page, selector):
    return [" ".join(tag.get_text().split()) for tag in page.select(selector)]


def test_a_variant_stays_until_another_is_asked_for(preview):
    source = DOUBLING.replace("to: 8", "to: 900")
    first, again = (texts(preview(source, seed=4), ".prose")[0] for _ in range(2))
    other = preview(source, seed=4, another="true", answer_twice="1")
    assert first == again != texts(other, ".prose")[0]
    assert other.select_one("#seed")["value"] == "5"
    assert not other.select(".marked")


def test_an_unfair_variant_is_said_to_be_so(preview):
    source = template("answer = number(a, mistake(103.49, 'No.'))\nverify = lambda a: {'answer': a}")
    assert "less fair: in answer, three figures hide" in texts(preview(source, pin_a="102.9"), "#problem")[0]
    assert texts(preview(source, pin_a="500"), "#problem") == [""]


def test_a_pin_may_lie_outside_the_range(preview):
    assert texts(preview(pin_n="41", pin_gone="1"), ".prose")[0] == "Take the number 41."
    assert "pinned for n cannot be read" in texts(preview(pin_n="[1"), "#problem")[0]


@pytest.mark.parametrize(
    ("twice", "more", "verdicts", "feedback"),
    [
        ("2*5", "11", ["Correct", "Correct"], ""),
        ("7", "8", ["Incorrect", "Correct, by follow-through"], "That adds two."),
        ("(1", "", ["Invalid"], ""),
    ],
)
def test_answers_are_marked_as_a_students_would_be(preview, twice, more, verdicts, feedback):
    page = preview(pin_n="5", answer_twice=twice, answer_more=more)
    assert texts(page, ".marked .verdict") == verdicts
    assert feedback in " ".join(texts(page, ".feedback"))


def test_ticked_choices_are_marked(preview):
    page = preview(QUESTIONS["parabola"], pin_a="3", answer_shape="1", answer_facts=["0", "2"])
    assert texts(page, ".marked .verdict") == ["Incorrect", "Correct"]
    assert len(page.select("[checked]")) == 3


@pytest.mark.parametrize(
    ("source", "line", "still_shown"),
    [
        (DOUBLING.replace("to: 8}", "to: 8"), "5", False),
        (DOUBLING.replace("twice + 1", "thrice + 1"), "9", False),
        (DOUBLING.replace("Double it.", r"$\frac{1$"), "17", False),
        (WRONG_KEY, "8", True),
    ],
    ids=["yaml", "python", "latex", "key"],
)
def test_an_error_points_at_its_line(preview, source, line, still_shown):
    page = preview(source)
    assert page.select_one("#problem [data-line]")["data-line"] == line
    assert bool(page.select("#variant")) == still_shown


def test_the_table_has_parameters_and_keys_and_opens_a_row(preview):
    page = preview(table="true")
    rows = [texts(row, "td")[1:] for row in page.select("tbody tr")]
    assert sorted(rows) == [[str(n), str(2 * n), str(2 * n + 1)] for n in range(3, 9)]
    opened = preview(show=page.select("[name=show]")[-1]["value"], pin_n="41")
    assert texts(opened, ".prose")[0] == f"Take the number {rows[-1][0]}."


def test_a_ta_previews_the_published_text_and_no_other(course, ta, student, outsider, client_of):
    add_question("doubling", DOUBLING, course)
    address = url("preview", course, "doubling")
    assert "Take the number" in client_of(ta).post(address, {"source": REWORDED}).text
    assert [client_of(each).post(address).status_code for each in (student, outsider)] == [403, 404]


def test_none_of_these_is_shown_as_the_key_only_where_it_is_right(preview):
    all_false = QUESTIONS["parabola"].replace("[x]", "[ ]")
    assert "None of these Right" in texts(preview(all_false), ".option.right")
    assert "None of these" in texts(preview(all_false, table="true"), ".key")
    assert "None of these Right" not in texts(preview(QUESTIONS["parabola"]), ".option")


def test_a_mistake_that_is_a_fraction_is_shown_as_a_decimal(preview):
    source = DOUBLING.replace("integer(2 * n, mistake(n + 2,", "number(2 * n, mistake((n / 7) ** 12,")
    assert texts(preview(source, pin_n="6"), "dd > .prose")[0].startswith("≈ 0.157")


def test_a_part_is_marked_out_of_its_points(preview):
    source = DOUBLING.replace("integer(twice + 1)", "integer(twice + 1, points=2)")
    page = preview(source, pin_n="5", answer_twice="10", answer_more="11")
    assert texts(page, ".marked .points") == ["1 / 1", "2 / 2"]


@pytest.mark.parametrize("pin", ["0,3", "three", "[3]"])
def test_a_pin_of_the_wrong_sort_is_not_blamed_on_the_file(preview, pin):
    page = preview(pin_n=pin)
    assert f"must be a number such as 0.5 or 1/3, not {pin}" in texts(page, "#problem")[0]
    assert not page.select("[data-line]")
    assert page.select_one("#pin-n")["value"] == pin
