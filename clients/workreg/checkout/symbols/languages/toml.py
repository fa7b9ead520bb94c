"""The tables and keys of TOML."""

from collections.abc import Iterator

from tree_sitter import Node

from workreg.checkout.symbols.names import Name
from workreg.checkout.symbols.syntax import DefiningNode, Syntax, text


def define(node: Node) -> Iterator[DefiningNode]:
    if node.type in ("pair", "table", "table_array_element"):
        key = text(node.named_child(0)).replace('"', "").replace("'", "")
        yield DefiningNode(Name.digest("key", key), node, None if node.type == "pair" else node)


TOML = Syntax("tree_sitter_toml:language", define, in_blocks=False)
