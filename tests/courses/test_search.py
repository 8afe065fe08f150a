import pytest
from django.urls import reverse

from courses.search import Search
from questions.versions import publish
from tests.support.authoring import DOUBLING
from tests.support.rosters import load


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("zoe", "Zoë"),
        ("ZOË", "Zoe"),
        ("zoe\u0308", "Zoë"),
        ("soren lukasz", "Łukasz Søren"),
        ("strauss", "Strauß"),
        ("nguyen duc", "Nguyễn Đức"),
        ("isik", "İŞIK"),
        ("o'neil", "O’Neil"),
        ("иван", "Иван"),
    ],
)
def test_case_and_accents_do_not_matter(typed, name):
    assert Search(typed).finds(name)
    assert not Search(f"{typed} x").finds(name)


@pytest.mark.parametrize("typed", ["zoe angstrom", "ZOË ÅNGSTRÖM"])
def test_every_search_finds_zoe(typed, course, exam, instructor, student, client_of):
    load(course, "Zoë Ångström\nZorro Other")
    publish(course, "hers", f"{DOUBLING}\nAs Zoë Ångström showed.\n", trusted=False)
    client = client_of(instructor)

    def found(name, *args, **query):
        return list(client.get(reverse(name, args=[course.pk, *args]), query).context["page"])

    zoe = course.enrolments.get(name="Zoë Ångström")
    assert found("courses:people", q=typed) == [zoe]
    assert [row.student for row in found("review:students", exam.slug, q=typed)] == [zoe]
    assert [question.slug for question in found("questions:list", words=typed)] == ["hers"]
    address = reverse("courses:change_person", args=[course.pk, student.pk])
    client.post(address, {"action": "link", "row": typed})
    assert course.enrolments.get(name="Zoë Ångström") == student
