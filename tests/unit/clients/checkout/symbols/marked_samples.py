"""Reads the samples in `marked`. There, `<== name` after a line names the part that the line belongs to."""

from pathlib import Path

_FOLDER = Path(__file__).with_name("marked")
MARKED = sorted(path.name.removesuffix(".sample") for path in _FOLDER.iterdir())


def unmarked(file):
    """Returns the sample's lines without their marks, and the name for each marked line's number."""
    halves = [line.partition(" <== ") for line in (_FOLDER / f"{file}.sample").read_text().splitlines()]
    wanted = {number: name for number, (_, _, name) in enumerate(halves) if name}
    return [line.encode() for line, _, _ in halves], wanted
