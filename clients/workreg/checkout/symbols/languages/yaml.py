"""The keys of YAML. A sequence is one part."""

from collections.abc import Iterator

from tree_sitter import Node

from workreg.checkout.symbols.names import Name
from workreg.checkout.symbols.syntax import DefiningNode, Syntax, children, text


def define(node: Node) -> Iterator[DefiningNode]:
    if node.type in ("document", "block_node", "block_mapping", "flow_node", "flow_mapping"):
        yield from children(node, define)
    elif node.type in ("block_mapping_pair", "flow_pair"):
        key = text(node.child_by_field_name("key")).strip("'\"")
        yield DefiningNode(Name.digest("key", key), node, node.child_by_field_name("value"))


YAML = Syntax("tree_sitter_yaml:language", define, in_blocks=False)
