"""The functions and variables of shell scripts and PowerShell, and the blocks at their top level."""

from workreg.checkout.symbols.patterns import HASH_COMMENTS, QUOTED, Line, Patterns

SHELL = Patterns(
    [
        Line(r"(?:source|\.)[ \t]"),
        Line(r"function[ \t]+([\w:.-]+)|([\w:.-]+)[ \t]*\(\)"),
        Line(r'@test[ \t]+"(.*)"', "test"),
        Line(r"(?:(?:export|readonly|declare(?:[ \t]+-\w+)?)[ \t]+)?\$?(\w+)[ \t]*\+?="),
        Line(r"((?:if|for|foreach|while|case|try|param)\b.*)", "name"),
    ],
    comments=HASH_COMMENTS,
    strings=rf"""<<-?[ \t]*['"]?(?P<tag>\w+)\b[\s\S]*?^\t*(?P=tag)[ \t]*$|{QUOTED}""",
)
