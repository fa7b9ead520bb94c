"""The messages, fields, enums and services of Protocol Buffers."""

from workreg.checkout.symbols.patterns import QUOTED, SLASH_COMMENTS, Line, Patterns

PROTOBUF = Patterns(
    [
        Line(r"import\s"),
        Line(r"(?:message|enum|service|extend)\s+([\w.]+)\s*\{", nests=True),
        Line(r"rpc\s+(\w+)"),
        Line(r"(option)\s+\(?([\w.]+)"),
        Line(r"(reserved)\s"),
        Line(r"(?:map\s*<[^>\n]*>\s*|(?:[\w.]+[ \t]+){0,2})(\w+)\s*=\s*-?\d"),
    ],
    comments=SLASH_COMMENTS,
    strings=QUOTED,
    brackets="{}[]",
)
