from bs4.dammit import UnicodeDammit


def decode(data: bytes) -> str:
    return text_and_encoding(data)[0]


def text_and_encoding(data: bytes) -> tuple[str, str]:
    """Reads a user's file: by its byte order mark, else as UTF-8, else as Windows-1252.

    The order is fixed, because statistical detection takes some valid UTF-8 for Windows-1252.
    """
    if not data:
        return "", "utf-8"
    guess = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return guess.unicode_markup or "", guess.original_encoding or "utf-8"
