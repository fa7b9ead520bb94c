"""Finding the lines of a file whose names cannot be trusted, because of a syntax error on or near them.

After an error, the parser may give definitions to the wrong owner. Indentation shows how far that can reach.
"""

import re
from collections.abc import Iterator, Sequence

from tree_sitter import Node

from workreg.checkout.symbols.outline import Part

_CLOSES = re.compile(rb"\s*(?:[)\]}]|end\b)")
_OPENS = re.compile(rb"\s*\{")
_CLOSERS = ("}", ")", "]", "end")
# Blank lines, comments, directives and access labels say nothing of their depth by their indentation.
_AT_ANY_DEPTH = re.compile(rb"\s*(?:$|#|//|/\*|(?:public|protected|private)[\w ]*:)")


def damaged_lines(root: Node, file: Part, lines: Sequence[bytes], unchecked: str) -> Iterator[range]:
    """Yields the lines of each error with the block that it opens or closes, and those that it displaces."""
    for error in set(_errors(root, lines, unchecked)) if lines else ():
        yield (block := _with_its_block(error, lines))
        yield from _displaced(file, block, lines)


def _errors(root: Node, lines: Sequence[bytes], unchecked: str) -> Iterator[range]:
    waiting, length = [root] if root.has_error else [], len(lines)
    while waiting:
        node = waiting.pop()
        if node.type == unchecked and _is_closed(node, lines):
            continue
        if not node.is_error and (inner := [child for child in node.children if child.has_error]):
            waiting += inner
            continue
        # A missing bracket is reported at the end of its block, but may be missing anywhere within it.
        whole = node.parent if node.is_missing and node.type in _CLOSERS and node.parent else node
        first = min(whole.start_point[0], length - 1)
        yield range(first, min(max(first + 1, whole.end_point[0] + bool(whole.end_point[1])), length))


def _is_closed(block: Node, lines: Sequence[bytes]) -> bool:
    """Returns whether the parser ends the block where its indentation does."""
    margin = _indent(lines[(block.parent or block).start_point[0]]) + 1
    rest = lines[block.start_point[0] + 1 : block.end_point[0] + 1]
    closing = (number for number, line in enumerate(rest, 1) if line[:margin].strip() == b"}")
    return not block.children[-1].is_missing and next(closing, 0) == len(rest)


def _with_its_block(error: range, lines: Sequence[bytes]) -> range:
    indents = [_indent(lines[number]) for number in error if not _AT_ANY_DEPTH.match(lines[number])]
    if not indents:
        return error
    depth, start, end = min(indents), error.start, error.stop
    if indents[0] > depth or _CLOSES.match(lines[start]):
        start -= 1
        while start > 0 and (_indent(lines[start]) > depth or _AT_ANY_DEPTH.match(lines[start])):
            start -= 1
    if end < len(lines) and _OPENS.match(lines[end]):
        end += 1
    return range(max(start, 0), _end_of_deeper_lines(lines, end, depth))


def _displaced(owner: Part, error: range, lines: Sequence[bytes]) -> Iterator[range]:
    """Yields what a part around the error has lost by ending too early, or taken in by ending too late."""
    for part in owner.on_lines(error.start, error.stop):
        depth = _indent(lines[part.start])
        if lost := range(part.end, _end_of_deeper_lines(lines, part.end, depth)):
            yield lost
        taken = (member.start for member in part.parts if _indent(lines[member.start]) <= depth)
        if part.end <= error.stop:
            yield range(next(taken, part.end - 1), part.end)
        yield from _displaced(part, error, lines)


def _end_of_deeper_lines(lines: Sequence[bytes], start: int, depth: int) -> int:
    end = start
    for number in range(start, len(lines)):
        if not _AT_ANY_DEPTH.match(lines[number]):
            if _indent(lines[number]) <= depth:
                break
            end = number + 1
    return end


def _indent(line: bytes) -> int:
    return len(line) - len(line.lstrip())
