"""The requirements and other directives of go.mod."""

from workreg.checkout.symbols.formats import ByLine
from workreg.checkout.symbols.names import Name
from workreg.checkout.symbols.outline import Part

_SETTINGS = ("module", "go", "toolchain", "retract")


def _directives(lines: list[str]) -> list[Part]:
    parts: list[Part] = []
    block: list[str] = []
    for number, line in enumerate(lines):
        words = line.partition("//")[0].replace("(", " ( ").split()
        if words[-1:] in (["("], [")"]):
            block = words[:1] if words[-1] == "(" else []
        elif words:
            verb, *rest = block + words
            key = [verb] if verb in _SETTINGS else [verb, *(word.partition("=")[0] for word in rest[:1])]
            parts.append(Part(Name.digest("key", " ".join(key)), number, number + 1))
    return parts


GO_MOD = ByLine(_directives)
