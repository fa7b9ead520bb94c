"""The headings of Markdown, except those in quotes and lists."""

from collections.abc import Iterator
from itertools import pairwise

from workreg.checkout.symbols.formats import ByLine, sections


def _headings(lines: list[str]) -> Iterator[tuple[int, int, str]]:
    from markdown_it import MarkdownIt  # Only the child process that parses pays for this import.

    # Markdown ends a line at a lone carriage return, but git does not.
    source = "\n".join(lines).replace("\r", " ")
    for opening, title in pairwise(MarkdownIt("commonmark").disable("inline").parse(source)):
        if opening.type == "heading_open" and opening.level == 0 and opening.map:
            is_front_matter = opening.map[0] == 1 and opening.markup == "-" and lines[0].strip() == "---"
            if not is_front_matter:
                yield opening.map[0], int(opening.tag[1]), title.content


MARKDOWN = ByLine(lambda lines: sections(lines, list(_headings(lines))))
