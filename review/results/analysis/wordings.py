import re

from review.results.responses import Response


class Wordings:
    """Recognises a mistake or a choice across the versions of a question.

    Each is known by its place in the file, which an edit can change, so its words are compared too.
    They vary with the numbers, so the first that is met speaks for its whole version.
    """

    def __init__(self) -> None:
        self._first: dict[tuple[int, str | int], str] = {}

    def of(self, response: Response, name: str | int, html: str) -> str:
        if (response.version, name) not in self._first:
            self._first[response.version, name] = re.sub(r"<mn>.*?</mn>|<[^>]*>|[\d.\s−-]", "", html)
        return self._first[response.version, name]
