import pytest
from axe_playwright_python.sync_playwright import Axe
from django.test import Client

from tests.support.audiences import AUDIENCES

WCAG_22_AA = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
PHONE = {"width": 360, "height": 740}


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


@pytest.mark.parametrize("role", ["stranger", "student", "ta", "instructor"])
def test_every_page_passes_axe_and_fits_a_phone(
    role, request, page_of, site, client_of, new_context, live_server
):
    if role == "stranger":
        client, page = Client(), new_context(live_server.url, viewport=PHONE).new_page()
    else:
        person = request.getfixturevalue(role)
        client, page = client_of(person), page_of(person, viewport=PHONE)
    faults = {}
    for name in (name for name, audience in AUDIENCES.items() if audience[:1] == (role,)):
        response = client.get(site.address(name), follow=role == "stranger")
        if response.status_code == 200 and not response.streaming and b"<main" in response.content:
            page.goto(site.address(name))
            faults[name] = faults_of(page)
    assert len(faults) > 5
    assert {name: found for name, found in faults.items() if found} == {}
