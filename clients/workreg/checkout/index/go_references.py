"""Finding what each symbol of a Go file refers to. A name that could be local is taken to be local."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tree_sitter import Node, Parser, Query, QueryCursor

from workreg.checkout.symbols.languages.go import GO, define
from workreg.checkout.symbols.names import IMPORTS
from workreg.checkout.symbols.syntax import children, text

_DECLARATIONS = ("parameter_declaration", "var_spec", "expression_list")
_PATTERNS = """
[(identifier) (type_identifier)] @name
[(selector_expression operand: (identifier)) (qualified_type)] @qualified
(keyed_element key: (literal_element (identifier) @not_a_use))
(qualified_type name: (_) @not_a_use)
(parameter_declaration name: (_) @local)
(variadic_parameter_declaration name: (_) @local)
(type_parameter_declaration name: (_) @local)
(var_spec name: (identifier) @local)
(const_spec name: (identifier) @local)
(type_spec name: (_) @local)
(type_alias name: (_) @local)
(short_var_declaration left: (_ (identifier) @local))
(range_clause left: (_ (identifier) @local))
(receive_statement left: (_ (identifier) @local))
(type_switch_statement alias: (_ (identifier) @local))
(method_declaration receiver: (_ (_ type: [
    (generic_type type_arguments: (_ (_ (_) @local)))
    (pointer_type (generic_type type_arguments: (_ (_ (_) @local))))])))
"""


class Reference(NamedTuple):
    """`package` is the name before the dot, if any. `name` is `Type.Method` for a method."""

    package: str
    name: str


@dataclass
class GoFile:
    """`imports` maps each import path to its alias, which may be empty."""

    package: str = ""
    imports: dict[str, str] = field(default_factory=dict)
    references: dict[str, set[Reference]] = field(default_factory=dict)


def read(source: bytes) -> GoFile | None:
    root, file = Parser(GO.language).parse(source).root_node, GoFile()
    if root.has_error:
        return None
    file.package = "".join(text(n.named_child(0)) for n in root.named_children if n.type == "package_clause")
    for definition in children(root, define):
        if definition.name == IMPORTS:
            file.imports.update(_imports(definition.node))
        else:
            file.references.setdefault(definition.name.sent, set()).update(_references(definition.node))
    return file


def _imports(node: Node) -> Iterator[tuple[str, str]]:
    if node.type == "import_spec":
        yield text(node.child_by_field_name("path"))[1:-1], text(node.child_by_field_name("name"))
    for child in node.named_children:
        yield from _imports(child)


@cache
def _query() -> Query:
    return Query(GO.language, _PATTERNS)


def _references(definition: Node) -> Iterator[Reference]:
    found = QueryCursor(_query()).captures(definition)
    types: dict[str, set[Reference | None]] = {}
    for local in found.get("local", ()):
        types.setdefault(text(local), set()).add(_type_of(local))
    skipped = {node.id for node in (*found.get("not_a_use", ()), *definition.children_by_field_name("name"))}
    for node in found.get("name", ()):
        if node.id not in skipped and (name := text(node)) not in types:
            yield Reference("", name)
    for node in found.get("qualified", ()):
        before, after = text(node.named_children[0]), text(node.named_children[-1])
        if before not in types:
            yield Reference(before, after)
            continue
        owner, *other_types = types[before]
        if owner and not other_types and (owner.package or owner.name not in types):
            yield Reference(owner.package, f"{owner.name}.{after}")


def _type_of(local: Node) -> Reference | None:
    """Returns a variable's type if its declaration states it, or if its one value is a composite literal."""
    declaration = local.parent
    if declaration is None or declaration.type not in _DECLARATIONS:
        return None
    node = declaration.child_by_field_name("type")
    if declaration.type == "expression_list" and declaration.named_child_count == 1:
        statement = declaration.parent
        is_new = statement is not None and statement.type == "short_var_declaration"
        values = statement.child_by_field_name("right") if statement and is_new else None
        value = values.named_child(0) if values else None
        if value and text(value).startswith("&"):
            value = value.child_by_field_name("operand")
        node = value.child_by_field_name("type") if value and value.type == "composite_literal" else None
    while node and node.type in ("pointer_type", "generic_type"):
        node = node.named_child(0)
    if node is None or node.type not in ("type_identifier", "qualified_type"):
        return None
    package, _, name = text(node).rpartition(".")
    return Reference(package, name)
