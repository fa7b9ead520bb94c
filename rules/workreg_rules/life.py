"""The life of an item: which writes it still takes."""

from workreg_contracts.errors import Code, WorkError
from workreg_rules.model import ItemRow


def refuse_if_ended(item: ItemRow) -> None:
    """These outrank a stale seq."""
    if item.status == "abandoned":
        raise WorkError(Code.ITEM_ABANDONED, "the item has expired; declare a new one with it as parent")
    if item.status == "finished":
        raise WorkError(Code.ITEM_FINISHED, "the item is finished")


def refuse_if_claim(item: ItemRow) -> None:
    if item.kind == "claim":
        raise WorkError(Code.INVALID, "a claim has a fixed expiry, and changes only by scope_update")


def is_stale(item: ItemRow, seq: int | None) -> bool:
    return seq is not None and seq <= item.seq
