"""Exports in the shapes that generators, plug-ins and old releases write."""

import pytest

from questions.format.template import read_template
from tests.support.authoring import zipped
from tests.support.foreign_banks import (
    PNG_IN_BASE64,
    Converted,
    answer,
    assessment,
    canvas,
    category,
    equals,
    field,
    material,
    moodle,
    outcome_of,
    outcomes_of,
    png,
    quiz,
    response,
    rule,
    tags,
    yes_or_no,
)


def sums(count, name="Sum {}"):
    return [
        moodle("numerical", f"What is {n} - 3?", answer(n - 3), name=name.format(n)) for n in range(count)
    ]


def test_near_copies_get_a_topic_of_their_own():
    *copies, other = outcomes_of(quiz(category("Week 1"), *sums(4), yes_or_no()))
    assert {(each.file.template.topic, each.file.path.rpartition("/")[0]) for each in copies} == {
        ("week-1/sum", "week-1/sum")
    }
    assert all(each.file.template == read_template(each.file.source) for each in copies)
    assert all("one of 4 near-copies" in each.notes[0] for each in copies)
    assert (other.file.template.topic, other.notes) == ("week-1", [])


def test_near_copies_keep_a_category_that_holds_nothing_else():
    replications = [yes_or_no(f"Is it {word}?", name=f"R{n} Q1 : tests") for n, word in enumerate("abcd")]
    outcomes = outcomes_of(quiz(category("Exercise 1"), *replications))
    assert {(each.file.template.topic, len(each.notes)) for each in outcomes} == {("exercise-1", 1)}


def test_two_families_of_one_name_are_kept_apart():
    products = [each.replace(" - 3", " times 3") for each in sums(4)]
    topics = [each.file.template.topic for each in outcomes_of(quiz(*sums(4), *products))]
    assert topics == ["sum"] * 4 + ["sum-2"] * 4


def test_one_prompt_with_other_choices_is_no_copy():
    questions = [moodle("multichoice", "Which is true?", answer(word), answer("z", 0)) for word in "abcd"]
    assert not any(each.notes for each in outcomes_of(quiz(*questions)))


def test_ids_stay_when_a_family_forms():
    before = [each.file for each in outcomes_of(quiz(*sums(3, "Sum")))]
    after = outcomes_of(quiz(*sums(4, "Sum")), known={file.slug: {file.source} for file in before})
    assert [each.file.slug for each in after[:3]] == [file.slug for file in before]


@pytest.mark.parametrize(
    "version",
    ['<span lang="{}" class="multilang">{}</span>', "{{mlang {}}}{}{{mlang}}"],
    ids=["span", "mlang"],
)
def test_one_language_is_kept(version):
    def text(**versions):
        return "".join(version.format(*each) for each in versions.items())

    name = text(de="Mittel", en="Mean")
    prompt = f"{name} {text(de='von', en='of')} x, {text(de='oder', fr='ou')}?"
    [outcome] = outcomes_of(quiz(category(f"<![CDATA[top/{name}]]>"), yes_or_no(prompt, name=name)))
    template = outcome.file.template
    assert (template.title, template.topic, template.prompt.text) == ("Mean", "mean", "Mean of x, oder?")
    assert "several languages" in outcome.notes[0]


def test_an_image_from_moodle_1_9_follows_the_prompt():
    file = outcome_of(yes_or_no(image="plots/a.png", image_base64=PNG_IN_BASE64)).file
    assert ([image.data for image in file.images.values()], list(file.template.caveats)) == ([png()], [])


def test_what_a_file_leaves_unsaid_is_as_moodle_reads_it():
    solution = tags(generalfeedback=tags(text="**So** it is."))
    source = outcome_of(yes_or_no("So?", solution, style="markdown")).file.source
    assert "shuffle=False" in source
    assert source.endswith("**So** it is.\n")
    assert "points=3" in outcome_of(moodle("cloze", "{3:NM:=1}")).file.source


@pytest.mark.parametrize(
    ("last", "solution", "first"),
    [("Both a and b", "", "(a) 1"), ("3", '<ol type="a"><li>No</ol>', "(a) 1"), ("3", "", "1")],
)
def test_choices_keep_their_letters_if_something_goes_by_them(last, solution, first):
    options = answer(1, 0), answer(2, 0), answer(last)
    question = moodle("multichoice", "Which?", *options, field("generalfeedback", solution))
    assert f"- [ ] {first}\n" in outcome_of(question).file.source


def test_all_or_nothing_ticks_are_a_draft():
    question = Converted(moodle("multichoiceset", "Which?", answer("a"), answer("b"), answer("c", 0)))
    assert (question.ticking("a", "b"), len(question.file.template.caveats)) == (1, 1)


def untyped(responses, rules="", extra=""):
    inside = tags(presentation=tags(flow=material("Which?") + responses), resprocessing=rules)
    return f'<item ident="1" title="Sample">{inside}{extra}</item>'


def box(kind):
    return tags(response_str=f'<render_fib fibtype="{kind}"/>')


def test_a_question_that_names_no_type_is_known_by_its_shape():
    solution = (
        f'<itemfeedback ident="why">{tags(solution=tags(solutionmaterial=material("As b.")))}</itemfeedback>'
    )
    rules = rule(equals(1), 0, "why") + rule(equals(2))
    choice = Converted(untyped(response("response1", {1: "a", 2: "b"}), rules, solution))
    assert (choice.ticking("a"), choice.ticking("b"), choice.content.solution) == (0, 1, "As b.")
    assert Converted(untyped(box("String"), rule(equals("lasso")))).scores("Lasso", "ridge") == [1, 0]
    ends = tags(vargte="1,000.5", varlte=1002)
    number = Converted(untyped(box("Decimal"), rule(tags(**{"not": ends}), -1) + rule(ends)))
    assert (number.scores("1001", "1"), number.caveats) == ([1, 0], "")
    assert "Write the rubric" in Converted(untyped(box("String"))).caveats
    assert "names no type" in outcome_of(untyped(box("String") * 2)).refusal


def test_a_count_of_errors_is_no_score():
    rules = ""
    for item, option in ("x", 1), ("x", 2), ("y", 1), ("y", 2):
        name = "Correct" if (item, option) in {("x", 2), ("y", 1)} else "Incorrect"
        rules += rule(equals(option, item), 1).replace("<setvar>", f'<setvar varname="Respondus_{name}">')
    lists = "".join(response(item, {1: "one", 2: "two"}, item) for item in "xy")
    assert "- [x] x -> two\n- [x] y -> one\n" in outcome_of(untyped(lists, rules)).file.source


def test_a_zip_may_have_its_names_in_capitals():
    item = canvas("essay", '<img alt="A plot" src="$IMS-CC-FILEBASE$/plot.png">')
    files = {"IMSMANIFEST.XML": "<manifest/>", "A/QUIZ.XML": assessment(item), "PLOT.PNG": png(), "a.md": ""}
    [outcome] = outcomes_of(zipped(files), "QUIZ.ZIP")
    assert len(outcome.file.images) == 1


def test_a_title_from_the_prompt_keeps_simple_maths():
    assert outcome_of(yes_or_no(r"Is \(2>1\) or \(\pi\)?", name="Q1")).name == "Is 2>1 or …?"


def test_ticks_with_scores_of_their_own_keep_them():
    ticks = response("response1", {1: "a", 2: "b", 3: "c"}).replace(">", ' rcardinality="Multiple">', 1)
    rules = (
        tags(outcomes='<decvar varname="que_score" maxvalue="4"/>') + rule(equals(1), 2) + rule(equals(2), 2)
    )
    question = Converted(untyped(ticks, rules + rule(equals(3), -4)))
    assert (question.ticking("a"), question.content.part("answer").weight, question.caveats) == (0.5, 4, "")
    assert "a wrong tick cost 25%" in Converted(untyped(ticks, rules + rule(equals(3), -1))).caveats


def test_a_pair_with_no_match_is_reported():
    lists = "".join(response(item, {1: "one", 2: "two"}, item) for item in "xyz")
    file = outcome_of(canvas("matching", "?", lists, rule(equals(1, "x")) + rule(equals(2, "y")))).file
    assert "left out" in file.template.caveats[0]


def test_true_and_false_in_another_language_keep_their_key():
    source = outcome_of(moodle("truefalse", "?", answer("Falso"), answer("Verdadero", 0))).file.source
    assert "- [x] Falso\n- [ ] Verdadero\n" in source


def test_html_outside_cdata_is_read():
    question = yes_or_no("HTML").replace("HTML", "Is <b>a &lt; b</b>?")
    assert outcome_of(question).file.template.prompt.text == "Is **a < b**?"


def test_a_blank_makes_no_link_of_what_follows_it():
    prompt = Converted(moodle("cloze", "<p>{1:NM:=1}: width</p><p>{1:NM:=2}(m)</p>")).page.prompt
    assert prompt == "<p>[blank 1] : width</p>\n<p>[blank 2] (m)</p>"


def test_choices_that_lost_their_images_say_which():
    options = answer('<img src="https://a.example/1.png">'), answer('<img src="2.png">', 0)
    source = outcome_of(moodle("multichoice", "?", *options)).file.source
    assert "- [x] ([missing image](https://a.example/1.png))\n- [ ] (missing image: 2.png)\n" in source


def test_a_blank_may_be_named_by_its_text():
    item = canvas("fill_in_multiple_blanks", "It is [colour].", response("response_1", {1: "red"}, "colour"))
    assert Converted(item).scores("red", "colour") == [1, 0]


def test_a_group_that_a_quiz_draws_from_is_a_topic():
    draw = tags(selection_ordering=tags(selection=tags(selection_number=1)))
    groups = [f'<section title="Tests">{draw}{canvas("essay", text)}</section>' for text in ("Why?", "How?")]
    outcomes = outcomes_of(assessment(*groups, canvas("essay", "When?")))
    assert [each.file.template.topic for each in outcomes] == ["quiz/tests", "quiz/2-tests", "quiz"]
    assert "drew 1 from its group" in outcomes[0].notes[0]


def test_pairs_to_drag_are_pairs():
    pairs = [field("subquestion", item, tags(answer=tags(text=item * 2))) for item in "ab"]
    assert "- [x] a -> aa\n- [x] b -> bb\n" in outcome_of(moodle("ddmatch", "Match.", *pairs)).file.source
