"""The definitions of Rust. A method is `Type.method`, as in the other languages."""

from collections.abc import Iterator

from tree_sitter import Node

from workreg.symbols.names import IMPORTS
from workreg.symbols.syntax import Definition, Syntax, name_of, named

_PLAIN = (
    *("function_item", "function_signature_item", "struct_item", "enum_item", "union_item", "const_item"),
    *("static_item", "type_item", "associated_type", "macro_definition"),
)


def define(node: Node) -> Iterator[Definition]:
    match node.type:
        case "use_declaration" | "extern_crate_declaration":
            yield Definition(IMPORTS, node)
        case "mod_item" | "trait_item":
            yield named(node, has_members=True)
        case "impl_item":
            owner = node
            while inner := owner.child_by_field_name("type") or owner.child_by_field_name("name"):
                owner = inner
            yield Definition(name_of(owner), node, node.child_by_field_name("body"))
        case kind if kind in _PLAIN:
            yield named(node)


RUST = Syntax("tree_sitter_rust:language", define)
