"""The names of a file's parts. A name that is file content, such as a heading, is sent as a digest."""

import hashlib
import re
from dataclasses import dataclass, field

_IN_CODE = re.compile(r"~?(?!\d)[\w$-]{1,100}(?:\.~?[\w$-]{1,100}){0,4}[?!=]?")
_TYPE_ARGUMENTS = re.compile(r"<[^()]*?>(?=::|\.|$)")


@dataclass(frozen=True)
class Name:
    """`sent` goes into an area. `local` is how the file spells it, and stays on the host."""

    sent: str
    local: str = field(compare=False)
    digest_kind: str = field(default="", compare=False)

    @classmethod
    def plain(cls, identifier: str) -> "Name":
        return cls(identifier, identifier)

    @classmethod
    def digest(cls, kind: str, text: str) -> "Name":
        """`kind` is one word, such as key, heading or test."""
        text = " ".join(text.split())
        digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
        return cls(f"<{kind} {digest}>", text, kind)

    @classmethod
    def in_code(cls, spelling: str) -> "Name":
        """Returns `List<T>::add` as `List.add`. What is no identifier, such as an operator, is a digest."""
        dotted = _TYPE_ARGUMENTS.sub("", spelling).replace("::", ".").strip(".")
        return cls.plain(dotted) if _IN_CODE.fullmatch(dotted) else cls.digest("name", spelling)

    def within(self, outer: "Name") -> "Name":
        """Returns this name qualified by the part that encloses it."""
        if outer == TOP:
            return self
        if self == IMPORTS:  # Only imports at the top level of a file are named `<imports>`.
            return Name.plain("imports").within(outer)
        if kind := self.digest_kind or outer.digest_kind:
            return Name.digest(kind, f"{outer.local}{'.' if kind == 'key' else ' / '}{self.local}")
        return Name.plain(f"{outer.sent}.{self.sent}")

    def beside(self, side: str) -> "Name":
        """Returns the name of the gap `after` or `before` this part."""
        return Name(f"<{side} {self.sent.strip('<>')}>", self.local, self.digest_kind)


TOP = Name.plain("<top>")
IMPORTS = Name.plain("<imports>")
