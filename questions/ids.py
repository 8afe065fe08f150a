"""A question's id is the stem of its file, and a part of its address."""

import re
import unicodedata
from pathlib import PurePath, PurePosixPath

from questions.format.files import is_question_file

MAX_ID_LENGTH = 100
ID_PATTERN = rf"[^./\\\x00-\x1f][^/\\\x00-\x1f]{{0,{MAX_ID_LENGTH - 1}}}"


def id_of(path: PurePath) -> str:
    return unicodedata.normalize("NFC", path.stem)  # macOS spells accents apart from their letters


def is_valid_id(text: str) -> bool:
    return bool(re.fullmatch(ID_PATTERN, text)) and is_question_file(PurePosixPath(f"{text}.md"))
