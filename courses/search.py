"""Matches what is typed in a search box. It is done here because SQLite and PostgreSQL both mind accents."""

import re
import unicodedata

_ACCENTS = re.compile(r"[\u0300-\u036f]")
# Letters that Unicode does not take apart. static/js/builder/picker.js has the same list.
_STAND_INS = {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i", "’": "'"}


def plain(text: str) -> str:
    """Without case or accents, so that "zoe" finds Zoë."""
    if text.isascii():
        return text.lower()
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text)).casefold()
    for letter, stand_in in _STAND_INS.items():
        text = text.replace(letter, stand_in)
    return text


class Search:
    """The words that were typed."""

    def __init__(self, typed: str) -> None:
        self.words = set(plain(typed).split())

    def finds(self, *texts: str) -> bool:
        """Whether each word is in one of the texts."""
        whole = plain(" ".join(texts))
        return all(word in whole for word in self.words)
