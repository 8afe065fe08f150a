from bs4.dammit import UnicodeDammit


def decode(data: bytes) -> str:
    """The text of a user's file: by its byte order mark, else as UTF-8, else as Windows-1252.

    The order is fixed, because statistical detection takes some valid UTF-8 for Windows-1252.
    """
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
