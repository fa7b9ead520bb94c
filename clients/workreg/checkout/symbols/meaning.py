"""Comparing two versions of a file by their syntax trees and the words of their comments."""

import ast
import re
from contextlib import suppress

from tree_sitter import Node, Parser

from workreg.checkout.symbols.languages import format_of
from workreg.checkout.symbols.syntax import Syntax

_PYTHON_COMMENT = re.compile(rb"""#(.*)|('''|\"\"\"|'|")(?:\\[\s\S]|[^\\])*?\2""")
_COMMENT_WORD = re.compile(rb"[^\s/*#]+")
_STRING = re.compile("string|heredoc|scalar|template_lit")
_ESCAPED_QUOTE = re.compile(rb"\\(['\"])|(\\.)")
# The tree shows what these group, so they say nothing themselves.
_WRAPPERS = ("parenthesized_expression", "parenthesized_type", "formal_parameters", "required_parameter")
_MEMBERS = ("member_expression", "field_expression")


def means_the_same(file: str, old: bytes, new: bytes) -> bool:
    """Says no for a language that has no parser here. It may crash, so call it through `isolation`."""
    old, new = old.replace(b"\r\n", b"\n"), new.replace(b"\r\n", b"\n")
    with suppress(SyntaxError, ValueError, RecursionError):
        if file.endswith((".py", ".pyi")):
            return _python(old) == _python(new)
        if isinstance(kind := format_of(file), Syntax):
            return _tokens(kind, old) == _tokens(kind, new)
    return False


def _python(source: bytes) -> object:
    found: list[object] = []
    left: list[object] = [ast.parse(source)]
    while left:
        node = left.pop()
        if isinstance(node, ast.Expr) and isinstance(getattr(node.value, "value", None), str):
            lines = ast.literal_eval(node.value).strip().split("\n")
            found.append([line.strip() for line in lines])  # Formatters indent a docstring anew.
        elif isinstance(node, ast.AST):
            found.append(type(node))
            left += [getattr(node, name, None) for name in node._fields if name != "kind"]
        elif isinstance(node, list):
            found.append(len(node))
            left += node
        else:
            found.append(repr(node))
    return found, [word for comment, _ in _PYTHON_COMMENT.findall(source) for word in comment.split()]


def _tokens(kind: Syntax, source: bytes) -> object:
    root = Parser(kind.language).parse(source).root_node
    if root.has_error:
        raise SyntaxError
    found: list[object] = []
    comments: list[bytes] = []
    is_script = "script" in kind.grammar

    def visit(node: Node, role: str | None) -> None:
        text, inner = source[node.start_byte : node.end_byte], node.children
        if "comment" in node.type:
            comments.extend(_COMMENT_WORD.findall(text))
        elif is_script and (node.type == "string" or (role == "key" and node.type == "property_identifier")):
            found.append((role, _ESCAPED_QUOTE.sub(rb"\1\2", text[1:-1] if inner else text)))
        elif node.type.endswith("quote_scalar") and not re.search(rb"''.|\\", text[1:]):
            found.append(text[1:-1])
        elif node.type == "jsx_text":
            found.append(b" ".join(filter(None, re.split(rb"\s*\n\s*", text))))
        elif not inner or (_STRING.search(node.type) and not (is_script or node.type == "plain_scalar")):
            # An arrow function's only parameter has the role `parameters` once it is in parentheses.
            found.append((role and role.removesuffix("s"), text))
        elif node.type in ("union_type", "intersection_type") and not inner[0].is_named:
            visit(inner[-1], role)
        elif node.type in _WRAPPERS and not (role in ("function", "object") and inner[1].type in _MEMBERS):
            for each in inner:
                if each.type not in ("(", ")") and not _only_separates(each, node):
                    visit(each, role)
        else:
            found.append((role, node.type))
            for index, each in enumerate(inner):
                if not _only_separates(each, node):
                    visit(each, node.field_name_for_child(index))
            found.append(None)

    visit(root, None)
    return found, comments


def _only_separates(node: Node, parent: Node) -> bool:
    """A macro's arguments have no tree, and a comma with nothing before it leaves a hole in an array."""
    if node.type not in (",", ";"):
        return False
    if parent.type == "token_tree":
        return node.type == "," and node == parent.child(parent.child_count - 2)
    return not (
        parent.type.startswith("array") and node.prev_sibling and node.prev_sibling.type in ("[", ",")
    )
