"""The rules and variables of CSS, Sass and Less. A rule is named by its first selector."""

from workreg.checkout.symbols.patterns import QUOTED, Line, Patterns

CSS = Patterns(
    [
        Line(r"@(?:import|use|forward)\b"),
        Line(r"((?:\$|@|--)[\w-]+)[ \t]*:", "key"),
        Line(r"@(?:mixin|function|keyframes)[ \t]+([\w-]+)"),
        Line(r"([^{};,\n]+)(?:,[^{};]{0,2000}|\s*)\{", "name", nests=True),
    ],
    comments=r"(?<![:(])//.*|/\*[\s\S]*?(?:\*/|\Z)",
    strings=QUOTED,
    brackets="{}",
)
