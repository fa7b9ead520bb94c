"""The elements of XML, as its indentation shows them, and those of HTML that have an id or a unique role."""

from workreg.checkout.symbols.patterns import Line, Patterns

_COMMENTS = r"<!--[\s\S]*?(?:-->|\Z)"
_KEY = r"""\s(?:[\w.]+:)?(?:id|name|key|include|update|remove)=["']([^"'\n]+)"""

XML = Patterns(
    [
        Line(
            r"<(\w[\w:.-]*)>\s*(?:<groupId>[^<]*</groupId>\s*)?<(?:artifactId|id)>([^<]+)", "key", nests=True
        ),
        Line(rf"<(\w[\w:.-]*)(?:[^<>]*?{_KEY})?", "key", nests=True),
    ],
    comments=_COMMENTS,
    strings=r"<!\[CDATA\[[\s\S]*?(?:]]>|\Z)",
)
HTML = Patterns(
    [
        Line(r"""<[\w-]+[^<>]*?\sid=["']([^"'\n]+)""", "name", nests=True),
        Line(r"<(head|body|script|style|header|nav|main|form|table|footer)\b", nests=True),
        Line(r"<h[1-6][^<>]*>([^<\n]+)", "heading"),
        Line(r"\{%-?\s*(?:block|macro)\s+(\w+)", nests=True),
    ],
    comments=_COMMENTS,
)
