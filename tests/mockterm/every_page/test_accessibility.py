from axe_playwright_python.sync_playwright import Axe
from bs4 import BeautifulSoup
from django.test import Client

from tests.support.audiences import ANYONE, AUDIENCES

WCAG_22_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
PHONE = {"width": 360, "height": 740}
UNSEEN = {"href", "action", "hx-headers", "data-csrf", "data-user", "data-preview-token"}


def faults_of(page):
    """Dark differs from light only in colour, so only the rules on colour are run twice."""
    page.evaluate("document.querySelectorAll('main details').forEach((details) => (details.open = true))")
    page.evaluate(Axe().axe_script)
    faults = []
    for scheme, rules in (("light", WCAG_22_AA), ("dark", COLOUR_RULES)):
        page.emulate_media(color_scheme=scheme)
        results = page.evaluate("(runOnly) => axe.run({runOnly, resultTypes: ['violations']})", rules)
        faults += [
            f"{scheme} {each['id']}: {each['nodes'][0]['html'][:200]}" for each in results["violations"]
        ]
    if (width := page.evaluate("document.documentElement.scrollWidth")) > PHONE["width"]:
        faults.append(f"{width} px wide")
    return faults


def regions_of(html):
    """The header and the rest of a page, without what differs only by who asks or where it leads."""
    page = BeautifulSoup(html, "html.parser")
    for tag in page.select("input[type=hidden], .menu summary, script#clock"):
        tag.decompose()
    for tag in page.find_all():
        tag.attrs = {name: value for name, value in tag.attrs.items() if name not in UNSEEN}
    header = page.select_one("body > header")
    return {str(header and header.extract()), str(page)}


def test_every_page_that_any_role_gets_passes_axe_and_fits_a_phone(
    page_of, site, student, ta, instructor, outsider, member, client_of, new_context, live_server
):
    visitors = {"stranger": (Client(), new_context(live_server.url, viewport=PHONE).new_page())}
    people = {"student": student, "classmate": member("classmate"), "ta": ta, "instructor": instructor}
    for role, person in (people | {"outsider": outsider}).items():
        visitors[role] = client_of(person), page_of(person, viewport=PHONE)
    assert visitors.keys() == set(ANYONE)

    checked, faults = set(), {}
    for role, (client, page) in visitors.items():
        for name in AUDIENCES:
            response = client.get(site.address(name), follow=True)
            if response.streaming or b"<main" not in response.content:
                continue
            if unchecked := regions_of(response.text) - checked:
                checked |= unchecked
                page.goto(site.address(name))
                faults[role, name] = faults_of(page)
    _, page = visitors["instructor"]
    for name, control in ("exams:detail", "button:text('Unpublish')"), ("exams:print", "a:text-is('Key')"):
        page.goto(site.address(name))
        with page.expect_navigation():  # to a page that no URL of its own gives
            page.click(control)
        faults["instructor", control] = faults_of(page)
    assert {(role, "exams:detail") for role in ("student", "ta", "instructor")} < faults.keys()
    assert {place: found for place, found in faults.items() if found} == {}
