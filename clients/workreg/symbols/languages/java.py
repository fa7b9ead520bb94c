"""The definitions of Java. The overloads of a method are one symbol."""

from collections.abc import Iterator

from tree_sitter import Node

from workreg.symbols.names import IMPORTS
from workreg.symbols.syntax import Definition, Syntax, children, named

_TYPES = ("class", "interface", "enum", "record", "annotation_type")
_MEMBERS = ("method", "constructor", "compact_constructor", "annotation_type_element")


def define(node: Node) -> Iterator[Definition]:
    match node.type.removesuffix("_declaration"):
        case "import":
            yield Definition(IMPORTS, node)
        case "field" | "constant":
            for declarator in node.children_by_field_name("declarator"):
                yield Definition(named(declarator).name, node)
        case "enum_body_declarations":
            yield from children(node, define)
        case kind if kind in (*_TYPES, *_MEMBERS, "enum_constant"):
            yield named(node, has_members=kind in _TYPES)


JAVA = Syntax("tree_sitter_java:language", define)
