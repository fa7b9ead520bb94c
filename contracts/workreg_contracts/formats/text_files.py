"""Decoding the text files that people write."""

import io
import json


def decode_text(raw: bytes) -> str:
    """Returns UTF-8 or UTF-16 as text with `\\n` for every line ending. Raises `ValueError` otherwise."""
    try:
        return io.TextIOWrapper(io.BytesIO(raw), json.detect_encoding(raw)).read()
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8; save the file as UTF-8") from None
