from bs4 import BeautifulSoup

from mockterm.tabs import TAB_OF_PAGE
from tests.support.audiences import AUDIENCES

FOR_STAFF = {
    "exams:detail": "Exams",
    "review:exam": "Results",
    "review:export": "Results",
    "review:marking": "Marking",
    "review:query": "Marking",
    "review:regrade_detail": "Questions",
    "questions:history": "Questions",
    "courses:settings": "Settings",
}
FOR_STUDENTS = {"practice:home": "Home", "practice:topics": "Practice", "exams:result": "Exams"}


def current_tab(response):
    (tab,) = BeautifulSoup(response.text, "html.parser").select("nav[aria-label=Course] [aria-current]")
    return tab.text


def test_the_header_shows_which_tab_a_page_is_under(site, instructor, student, client_of):
    for reader, expected in (instructor, FOR_STAFF), (student, FOR_STUDENTS):
        client = client_of(reader)
        assert {name: current_tab(client.get(site.address(name))) for name in expected} == expected


def test_every_page_that_is_given_a_tab_exists():
    assert TAB_OF_PAGE.keys() <= AUDIENCES.keys()
