"""Text as editors really save it."""

import codecs


def decode_text(raw: bytes) -> str:
    """UTF-8 with or without a byte-order mark, or UTF-16 with one. Otherwise raises `ValueError`."""
    utf16 = raw[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    try:
        text = raw.decode("utf-16" if utf16 else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise ValueError(f"line {line} is not UTF-8; save the file as UTF-8") from None
    if "\0" in text:
        raise ValueError("it holds NUL bytes, as UTF-16 with no byte-order mark does; save it as UTF-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")
