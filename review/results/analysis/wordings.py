import re

from review.results.responses import Response


class Wordings:
    """Recognises a mistake or a choice across the versions of a question.

    Its place in the file can change with an edit, so it is known by its words, without their numbers.
    The words may differ between variants, so those of the first variant seen stand for the version.
    """

    def __init__(self) -> None:
        self._first: dict[tuple[int, str | int], str] = {}

    def of(self, response: Response, name: str | int, html: str) -> str:
        if (response.version, name) not in self._first:
            self._first[response.version, name] = re.sub(r"<mn>.*?</mn>|<[^>]*>|[\d.\s−-]", "", html)
        return self._first[response.version, name]
