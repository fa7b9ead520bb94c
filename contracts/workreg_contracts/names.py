"""What a piece of work does to names in the code. A name travels only as a digest."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from workreg_contracts.areas import Area

Change = Literal["removed", "added", "used", "extended", "implemented"]
Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{16,64}(?![\s\S])")]


class NameChange(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The work has `removed` a definition or made it unfit for its callers, has `added` one, has newly `used`
    one, has `extended` an interface with a method, or has newly `implemented` one.

    `digest` stands for the qualified name, and `area` is the symbol or the path where this happens.
    `content` is a digest of an added definition's text, by which two equal additions are known.
    """

    change: Change
    digest: Digest
    area: Area
    content: Digest | None = None
