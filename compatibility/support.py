"""Which features the oldest browsers have, by MDN's browser-compat-data. `make lint` fetches that."""

import json
import re
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parent.parent
DATA = Path(sys.prefix) / "node_modules/@mdn/browser-compat-data/data.json"
NAMES_IN_THE_DATA = {
    "Safari on iPhone and iPad": "safari_ios",
    "Safari on a Mac": "safari",
    "Chrome": "chrome",
    "Edge": "edge",
    "Firefox": "firefox",
}


@cache
def oldest_browsers():
    versions = dict(re.findall(r"^\| (.+?) \| ([\d.]+) \|", (ROOT / "docs/browsers.md").read_text(), re.M))
    return {name: _as_numbers(versions[name]) for name in NAMES_IN_THE_DATA}


@cache
def features():
    """What each browser says of each feature, by a key such as css.selectors.has."""
    data = json.loads(DATA.read_bytes())
    return dict(found for area in ("api", "css", "html", "javascript") for found in _within(area, data[area]))


def lacking(key, prefix=None):
    """The oldest browsers that lack a feature, with or without the prefix. None lack an unknown one."""
    support = features().get(key, {})
    return [
        name
        for name, version in oldest_browsers().items()
        if NAMES_IN_THE_DATA[name] in support and not _has(support[NAMES_IN_THE_DATA[name]], version, prefix)
    ]


def _within(key, feature):
    for name, inner in feature.items():
        if name == "__compat":
            yield key, inner["support"]
        else:
            yield from _within(f"{key}.{name}", inner)


def _has(statements, version, prefix):
    for each in statements if isinstance(statements, list) else [statements]:
        is_plain = not each.keys() & {"flags", "alternative_name"} and each.get("prefix") in (None, prefix)
        is_gone = _has_happened(each.get("version_removed"), version)
        if is_plain and not is_gone and _has_happened(each["version_added"], version):
            return True
    return False


def _has_happened(release, version):
    return release not in (None, False, "preview") and _as_numbers(release) <= version


def _as_numbers(version):
    """16 and 16.0 are the same."""
    major, _, minor = version.removeprefix("≤").partition(".")
    return int(major), float(minor or 0)
