"""Images that are attached to a question: which ones its text names, and what such a file may hold."""

import hashlib
import io
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath, PurePosixPath
from urllib.parse import unquote

from defusedxml import DefusedXmlException, ElementTree
from PIL import Image

from questions.format.problem import Problem

SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
SVG = "image/svg+xml"
MEDIA_TYPES = {
    "PNG": "image/png",
    "JPEG": "image/jpeg",
    "MPO": "image/jpeg",  # as a phone saves a photo
    "GIF": "image/gif",
    "WEBP": "image/webp",
}
MAX_IMAGE_BYTES = 1_000_000
MAX_PIXELS = 25_000_000
MAX_NAME_LENGTH = 200
# A word, or words between < and >, which is how Markdown writes a name with spaces.
POSSIBLE_NAME = re.compile(r"""(?<=\]\(<)[^<>\n]+|[^\s()<>\[\]{}"'`,=]+""")
HOW_TO_NAME_AN_IMAGE = (
    "Write `![what it shows](name.png)`, with the whole name of a file that is attached, or lies beside "
    "or below the question's. A name with spaces goes between < and >."
)

ImageDigests = dict[str, str]  # by the name that a question's text gives each


class BadImage(Exception):
    """Its message follows the image's name."""


@dataclass(frozen=True)
class ImageFile:
    data: bytes
    media_type: str

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.data).hexdigest()


def is_image_file(path: PurePath) -> bool:
    is_hidden = any(part.startswith(".") for part in path.parts)
    return path.suffix.lower() in SUFFIXES and not is_hidden


def image_name(address: str) -> str:
    """The one spelling of a file's name, however Markdown or a file system writes it."""
    return unicodedata.normalize("NFC", str(PurePosixPath(unquote(address))))


def image_names(source: str) -> dict[str, int]:
    """Each name of an image in the text, with its first line. A parameter may hold one, as may the code."""
    names: dict[str, int] = {}
    for number, line in enumerate(source.split("\n"), 1):
        for word in POSSIBLE_NAME.findall(line):
            if word.lower().endswith(SUFFIXES) and _lies_beside_or_below(name := image_name(word)):
                names.setdefault(name, number)
    return names


def named_in(source: str, images: ImageDigests) -> ImageDigests:
    return {name: images[name] for name in image_names(source) if name in images}


def read_image(data: bytes) -> ImageFile:
    """Judges by the bytes, whatever the file is called."""
    if len(data) > MAX_IMAGE_BYTES:
        raise BadImage(f"is larger than the limit of {MAX_IMAGE_BYTES // 10**6} MB. Save a smaller one.")
    return ImageFile(data, SVG if _is_svg(data) else _media_type_of_bitmap(data))


def read_images(source: str, find: Callable[[str], ImageFile | None]) -> dict[str, ImageFile]:
    """Those that the text names and `find` has. One that is missing is a fault only if a variant shows it."""
    images = {}
    for name, line in image_names(source).items():
        try:
            if image := find(name):
                images[name] = image
        except BadImage as fault:
            raise Problem(line, f"The image `{name}` {fault}") from fault
    return images


def images_beside(question: Path, source: str) -> ImageDigests:
    images = read_images(source, lambda name: image_at(question.parent / name))
    return {name: image.digest for name, image in images.items()}


def image_at(path: Path) -> ImageFile | None:
    try:
        with path.open("rb") as file:
            return read_image(file.read(MAX_IMAGE_BYTES + 1))
    except FileNotFoundError:
        return None
    except OSError as error:
        raise BadImage(f"cannot be read: {error.strerror}.") from error


def _lies_beside_or_below(name: str) -> bool:
    """On any system, since an export writes the image under this name."""
    is_plain = name.isprintable() and not re.search(r"^/|[\\:]", name) and len(name) <= MAX_NAME_LENGTH
    return is_plain and is_image_file(PurePosixPath(name))


def _is_svg(data: bytes) -> bool:
    try:
        return bool(ElementTree.fromstring(data).tag == "{http://www.w3.org/2000/svg}svg")
    except DefusedXmlException as error:
        raise BadImage("declares XML entities. Save it as plain SVG, or as PNG.") from error
    except (ElementTree.ParseError, ValueError, LookupError):  # the last two are for odd encodings
        return False


def _media_type_of_bitmap(data: bytes) -> str:
    too_many_pixels = BadImage(f"has more than {MAX_PIXELS // 10**6} million pixels. Save a smaller one.")
    try:
        with Image.open(io.BytesIO(data), formats=["PNG", "JPEG", "GIF", "WEBP"]) as image:
            if image.width * image.height > MAX_PIXELS:
                raise too_many_pixels
            image.verify()  # which decodes no pixels, so a bank of many images is read quickly
            return MEDIA_TYPES[str(image.format)]
    except Image.DecompressionBombError as error:
        raise too_many_pixels from error
    except (OSError, SyntaxError, ValueError) as error:
        raise BadImage("is damaged, or is not a PNG, JPEG, GIF, WebP or SVG image.") from error
