"""The names of a file's parts. Those that are file content are digests; those in <> are no identifier."""

import hashlib
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Name:
    """`sent` goes into an area. `local` is how the file spells it, and stays on the host."""

    sent: str
    local: str = field(compare=False)
    hidden_as: str = field(default="", compare=False)

    @classmethod
    def plain(cls, identifier: str) -> "Name":
        return cls(identifier, identifier)

    @classmethod
    def hidden(cls, kind: str, text: str) -> "Name":
        """`kind` is one word, such as key, heading or test."""
        text = " ".join(text.split())
        digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:8]
        return cls(f"<{kind} {digest}>", text, kind)

    def within(self, outer: "Name") -> "Name":
        if outer == TOP:
            return self
        if self == IMPORTS:  # only the file's own imports are `<imports>`
            return Name.plain("imports").within(outer)
        if kind := self.hidden_as or outer.hidden_as:
            return Name.hidden(kind, f"{outer.local}{'.' if kind == 'key' else ' / '}{self.local}")
        return Name.plain(f"{outer.sent}.{self.sent}")

    def beside(self, side: str) -> "Name":
        """`side` is `after` or `before`."""
        return Name(f"<{side} {self.sent.strip('<>')}>", self.local, self.hidden_as)


TOP = Name.plain("<top>")
IMPORTS = Name.plain("<imports>")
