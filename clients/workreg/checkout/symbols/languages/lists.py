"""Files with an entry on each line: properties, translations, and lists of paths such as `.gitignore`."""

from workreg.checkout.symbols.patterns import Line, Patterns

PROPERTIES = Patterns([Line(r"([^\s=:]+)", "key", until=r"(?<![\\ ]) *$")], comments=r"^[ \t]*[#!].*")
GETTEXT = Patterns([Line(r'msgid[ \t]+(?:""\s*)?(".*")', "key", until=r"(?=\n *\n)")], comments=r"^#.*")
PATHS = Patterns([Line(r"(\S+)", "key")], comments=r"^#.*")
GEM_LOCK = Patterns([Line(r"([\w.-]+)", "key", nests=True)])
