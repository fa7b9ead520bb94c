"""Decoding the text files that people write."""

import io


def decode_text(raw: bytes) -> str:
    """Reads UTF-8, with or without a byte order mark, and ends every line in `\\n`. Raises `ValueError`."""
    try:
        return io.TextIOWrapper(io.BytesIO(raw), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8; save the file as UTF-8") from None
