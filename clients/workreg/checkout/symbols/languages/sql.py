"""The objects that SQL creates or changes, a table's columns, named subqueries, and the macros of dbt."""

from workreg.checkout.symbols.patterns import Line, Patterns

_WORD = r"""(?:[\w#$@]+|"[^"\n]+"|`[^`\n]+`|\[[^]\n]+])"""
_NAME = rf"(?:if\s+(?:not\s+)?exists\s+|only\s+|concurrently\s+)*({_WORD}(?:\.{_WORD})*)"
_VERB = r"(?:create|alter|drop)\s+(?:[\w=@`'%]+\s+){0,5}?"
_ROUTINE = rf"{_VERB}(?:function|procedure|proc|trigger|package(?:\s+body)?)\s+"
_OBJECT = r"view|index|sequence|type|domain|schema|extension|policy|database"
# Some dialects need no semicolon, so a statement also ends above the next one that starts at the margin.
_BATCH_END = r"^[ \t]*(?:go|/)[ \t]*$"
_END = rf";|{_BATCH_END}|(?=\n(?:create|alter|drop|insert)\s)"

_COLUMN = Line(rf"(?:,\s*)?(?:constraint\s+)?({_WORD})")
_SUBQUERY = Line(rf"(?:with\s+(?:recursive\s+)?|,\s*)?({_WORD})\s+as\s*(?:materialized\s*)?\(")
_STATEMENTS = [
    Line(
        rf"(?=create){_VERB}table\s+{_NAME}(?=\s*\()",
        members=[_COLUMN],
        until=rf"{_END}|^[ \t]*\)[ \t]*$(?!\s*;)",
    ),
    Line(rf"{_VERB}(?:table|{_OBJECT})\s+{_NAME}", members=[_SUBQUERY], until=_END),
]

SQL = Patterns(
    [
        Line(
            r"\{%-?\s*(?:macro|test|snapshot|materialization)\s+([\w.]+)",
            until=r"\{%-?\s*end(?:mac|te|sn|mat)",
        ),
        Line(rf"(?:(?=drop){_ROUTINE}{_NAME}|{_ROUTINE}{_NAME}(?=[^;]*?\bas\s+\$\w*\$))", until=_END),
        Line(
            rf"{_ROUTINE}{_NAME}", members=_STATEMENTS, until=rf"{_BATCH_END}|^delimiter\b|(?=\n{_ROUTINE})"
        ),
        *_STATEMENTS,
        Line(
            rf"(?:insert\s+(?:into\s+)?|update\s+|delete\s+from\s+|comment\s+on\s+\w+\s+){_NAME}", until=_END
        ),
        Line(rf"{_VERB}(?:role|user|login)\s+{_NAME}", "name", until=_END),
        _SUBQUERY,
        Line(r"(select)\b", until=rf"{_END}|(?=\n\))"),
    ],
    comments=r"--.*|/\*[\s\S]*?(?:\*/|\Z)|\{#[\s\S]*?(?:#\}|\Z)",
    strings=r"'[^']*'|\b(?:as|do)\s+(?P<tag>\$\w*\$)[\s\S]*?(?:(?P=tag)|\Z)",
    brackets="()",
)
