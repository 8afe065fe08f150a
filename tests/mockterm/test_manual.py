import re

import pytest
from django.conf import settings
from django.urls import reverse

CONTENTS = settings.BASE_DIR / "docs" / "README.md"
DOCS = sorted(set(CONTENTS.parent.glob("*.md")) - {CONTENTS})
README = settings.BASE_DIR / "README.md"


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.stem)
def test_each_page_is_served_and_listed(client, db, path):
    address = reverse("manual", args=[path.stem])
    assert "<h1>" in client.get(address).text
    assert address in client.get(reverse("help")).text


@pytest.mark.parametrize("path", [README, CONTENTS, *DOCS], ids=lambda path: path.stem)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\(([\w./-]+\.(?:md|png))", path.read_text())
    assert [target for target in targets if not (path.parent / target).exists()] == []


def test_a_link_between_pages_works_on_the_site(client, db):
    page = client.get(reverse("manual", args=["first-question"])).text
    assert 'href="http://testserver/help/questions/' in page


def test_a_link_within_a_page_works_on_the_site(client, db):
    page = client.get(reverse("manual", args=["deployment"])).text
    assert 'href="http://testserver/help/deployment/#tls"' in page


def test_links_to_headings_lead_to_them(client, db):
    pages = {path.stem: client.get(reverse("manual", args=[path.stem])).text for path in DOCS}
    links = set(re.findall(r'/help/([\w-]+)/#([\w-]+)"', "".join(pages.values())))
    assert links
    assert [(page, heading) for page, heading in links if f' id="{heading}">' not in pages[page]] == []
