"""Gathers the images of one question, and names each by its bytes."""

import binascii
import re
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from urllib.parse import unquote, unquote_to_bytes

from questions.format.images import SVG, BadImage, ImageFile, read_image
from questions.image_names import name_for
from questions.importers.remarks import Remarks, quoted

SCRIPT = re.compile(rb"<(?:\w+:)?script|\son[a-z]+\s*=\s*[\"']|javascript:", re.IGNORECASE)

FindFile = Callable[[PurePosixPath], bytes | None]


@dataclass
class Pictures:
    remarks: Remarks
    files: dict[str, ImageFile] = field(default_factory=dict)

    def add(self, address: str, find: FindFile) -> str | None:
        """The name that the question's text can use. None, with a caveat, if the image cannot be had."""
        path = path_of(address)
        try:
            data = _embedded(address) if address.startswith("data:") else find(path)
            if data is None:
                raise BadImage("is not in the export.")
            image = read_image(data)
            if image.media_type == SVG and SCRIPT.search(data):
                raise BadImage("has a script in it, so it is left out.")
        except BadImage as fault:
            self.remarks.caveat(f"The image {quoted(path.name)} {fault}")
            return None
        name = f"images/{name_for(path.name, image)}"
        self.files[name] = image
        return name


def path_of(address: str) -> PurePosixPath:
    return PurePosixPath("image" if address.startswith("data:") else unquote(address.partition("?")[0]))


def from_base64(text: str | bytes) -> bytes:
    try:
        return b64decode(text)
    except (binascii.Error, ValueError) as error:
        raise BadImage("is damaged.") from error


def _embedded(address: str) -> bytes:
    kind, _, content = address.partition(",")
    data = unquote_to_bytes(content)
    return from_base64(data) if kind.endswith("base64") else data
