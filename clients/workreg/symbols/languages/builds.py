"""The parts of build files: Make, CMake, Autoconf, Docker, Gradle's Groovy and Visual Studio's solutions."""

from workreg.symbols.formats import ByLine
from workreg.symbols.languages.restructured_text import unless_prose
from workreg.symbols.patterns import HASH_COMMENTS, QUOTED, SLASH_COMMENTS, Line, Patterns

MAKE = Patterns(
    [
        Line(r"-?include[ \t]"),
        Line(r"define[ \t]+([\w.-]+)", until="^endef"),
        Line(r"(?:export[ \t]+|override[ \t]+)?([\w.-]+)[ \t]*[:+?!]*="),
        Line(r"([^\s:=][^:=\n]*):"),
    ],
    comments=HASH_COMMENTS,
)
CMAKE = Patterns(
    [
        Line(r"(?:function|macro)\s*\(\s*(\w+)", until=r"^\s*end(?:function|macro)\b"),
        Line(r"(?!(?:if|else|elseif|foreach|while|end\w+)\b)(\w+)[ \t]*\([\s\[]*([^\s()\],]*)", "key"),
    ],
    comments=rf"{HASH_COMMENTS}|^dnl\b.*",
    strings=r'"(?:\\.|[^"\\\n])*"',
    brackets="()",
)
CMAKE_LISTS = unless_prose(ByLine(CMAKE.read))
DOCKER = Patterns(
    [
        Line(
            r"from[ \t].*[ \t]as[ \t]+([\w.-]+)|(from)[ \t]",
            members=[Line(r"(env|arg|label|copy|add|run)[ \t]+([^\s=]+)|([a-z]+)[ \t]", "key")],
            until=r"(?=\nfrom[ \t])",
        ),
        Line(r"arg[ \t]+(\w+)"),
    ],
    comments=HASH_COMMENTS,
)
GROOVY = Patterns(
    [
        Line(r"import[ \t]"),
        Line(r"(?:\w+[ \t]+)*(?:class|interface|enum|trait|task)[ \t]+(\w+)", nests=True),
        Line(r"""(?:def|void)[ \t]+["']([^\n]+)["'][ \t]*\(""", "test"),
        Line(r"(?!return|new|else)(?:[\w.<>\[\]]+[ \t]+)+(\w+)[ \t]*(?:=|\([^()]*\)\s*\{)"),
        Line(r"""([\w.]+)[ \t(]+["']([^"':\n]+(?::[^"':\n]+)?)""", "key", nests=True),
        Line(r"(?!(?:if|else|for|while|try)\b)([\w.]+)", nests=True),
    ],
    comments=SLASH_COMMENTS,
    strings=rf"""(?P<quotes>'{{3}}|"{{3}})[\s\S]*?(?P=quotes)|{QUOTED}""",
    brackets="{}()[]",
)
SOLUTION = Patterns([Line(r'Project\(.*?= "([^"\n]+)|GlobalSection\((\w+)', "key")])
