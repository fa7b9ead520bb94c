"""The definitions of Python, including those under `if` and `try`."""

from collections.abc import Iterator

from tree_sitter import Node

from workreg.checkout.symbols.names import IMPORTS
from workreg.checkout.symbols.syntax import DefiningNode, Syntax, children, name_of, named

_CONDITIONS = ("if_statement", "elif_clause", "else_clause", "try_statement", "except_clause", "block")


def define(node: Node) -> Iterator[DefiningNode]:
    match node.type:
        case "import_statement" | "import_from_statement" | "future_import_statement":
            yield DefiningNode(IMPORTS, node)
        case "function_definition":
            yield named(node)
        case "class_definition":
            yield named(node, has_members=True)
        case "decorated_definition":
            yield from (each._replace(node=node) for each in define(node.named_children[-1]))
        case "expression_statement" | "type_alias_statement":
            statement = node.children[0] if node.type == "expression_statement" else node
            target = statement.child_by_field_name("left")
            if target and statement.type.endswith(("assignment", "alias_statement")):
                for name in [target] if target.type == "identifier" else target.named_children:
                    if name.type == "identifier" and target.type not in ("attribute", "subscript"):
                        yield DefiningNode(name_of(name), node)
        case kind if kind in _CONDITIONS:
            yield from children(node, define)


PYTHON = Syntax("tree_sitter_python:language", define)
