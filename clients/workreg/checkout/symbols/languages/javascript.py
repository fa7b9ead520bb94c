"""The definitions of JavaScript and TypeScript, and the test blocks of Jest, Mocha and similar tools."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from workreg.checkout.symbols.names import IMPORTS, Name
from workreg.checkout.symbols.syntax import DefiningNode, Syntax, children, name_of, named, text

_WITH_MEMBERS = (
    *("class_declaration", "abstract_class_declaration", "interface_declaration", "enum_declaration"),
    *("module", "internal_module"),
)
_PLAIN = (
    *("function_declaration", "generator_function_declaration", "function_signature", "method_definition"),
    *("method_signature", "abstract_method_signature", "property_signature", "public_field_definition"),
    *("type_alias_declaration", "enum_assignment"),
)
_TEST = re.compile(r"[fx]?(?:(describe|context|suite|test\.describe)|it|test|specify|bench)\b")
_HOOK = re.compile(r"(before|after)(Each|All)?")


def define(node: Node) -> Iterator[DefiningNode]:
    field = node.child_by_field_name
    match node.type:
        case "import_statement":
            yield DefiningNode(IMPORTS, node)
        case "export_statement" if field("source"):
            yield DefiningNode(IMPORTS, node)
        case "export_statement" if value := field("value"):
            name = name_of(value.child_by_field_name("name")) if value.child_by_field_name("name") else None
            yield DefiningNode(name or Name.plain("default"), node, _members(value))
        case "export_statement" | "ambient_declaration":
            yield from (each._replace(node=node) for each in children(node, define))
        case "lexical_declaration" | "variable_declaration" | "expression_statement":
            yield from children(node, define)
        case "variable_declarator":
            yield from _assigned(node, field("name"), field("value"))
        case "assignment_expression":
            yield from _assigned(node, field("left"), field("right"))
        case "pair" if value := field("value"):
            is_method = value.type in ("arrow_function", "function_expression")
            key = name_of(field("key")) if is_method else Name.digest("key", text(field("key")).strip("'\""))
            yield DefiningNode(key, node, _members(value))
        case "field_definition":
            yield DefiningNode(name_of(field("property")), node)
        case "property_identifier" | "shorthand_property_identifier":
            yield DefiningNode(name_of(node), node)
        case "call_expression":
            yield from _test_block(node)
        case kind if kind in _PLAIN or kind in _WITH_MEMBERS:
            yield named(node, has_members=kind in _WITH_MEMBERS)


def _assigned(node: Node, target: Node | None, value: Node | None) -> Iterator[DefiningNode]:
    is_call = value and value.type in ("call_expression", "member_expression")
    if is_call and text(value).startswith("require("):
        yield DefiningNode(IMPORTS, node)
    elif target:
        name = name_of(target)
        name = name if name.digest_kind else Name.plain(name.sent.replace(".prototype.", "."))
        yield DefiningNode(name, node, _members(value))


def _members(value: Node | None) -> Node | None:
    if value and value.type == "class":
        return value.child_by_field_name("body")
    return value if value and value.type == "object" else None


def _test_block(call: Node) -> Iterator[DefiningNode]:
    callee, arguments = call.child_by_field_name("function"), call.child_by_field_name("arguments")
    if not (arguments and arguments.named_child_count):
        return
    if _HOOK.fullmatch(text(callee)):
        yield DefiningNode(name_of(callee), call)
    elif test := _TEST.match(text(callee)):
        title, *rest = arguments.named_children
        bodies = [body for each in rest if test[1] and (body := each.child_by_field_name("body"))]
        if rest:
            yield DefiningNode(Name.digest("test", text(title).strip("'\"`")), call, next(iter(bodies), None))


# These forms are valid, but the grammars reject them.
_NEWER_TYPESCRIPT = [
    (r"export type \*", "export *"),
    (r"""<typeof import\((?:"[^"\n]*"|'[^'\n]*')\)>(?=\()""", ""),
]
_AMPERSANDS_IN_JSX = [(r"&(?=[^<>{}]{0,500}</)", " "), (r'&(?=[^"\s]{0,500}"\s*(?:/?>|[\w-]+=))', " ")]

JAVASCRIPT = Syntax("tree_sitter_javascript:language", define, rewrites=_AMPERSANDS_IN_JSX)
TYPESCRIPT = Syntax("tree_sitter_typescript:language_typescript", define, rewrites=_NEWER_TYPESCRIPT)
TSX = Syntax("tree_sitter_typescript:language_tsx", define, rewrites=_NEWER_TYPESCRIPT + _AMPERSANDS_IN_JSX)
