"""Two changes to one set of files, and the clashes between their names."""

from collections.abc import Iterable
from typing import NamedTuple

from tests.support.git import Clone
from workreg.checkout.git.file_areas import file_areas
from workreg.checkout.git.repository import changed_files
from workreg.checkout.names.reader import NameReader
from workreg.checkout.symbols.reader import CommitSpan
from workreg_contracts.areas import parse
from workreg_contracts.matching.by_hash import ByHash
from workreg_contracts.matching.hashing import AreaHasher, HashedArea
from workreg_contracts.names import NameChange
from workreg_contracts.views import HostPolicy


def change(clone, edits):
    """An edit is a file's whole text, a pair of old and new text in it, or None to delete it."""
    for file, edit in edits.items():
        path = clone.path / file
        path.parent.mkdir(parents=True, exist_ok=True)
        if edit is None:
            path.unlink()
        elif isinstance(edit, tuple):
            assert edit[0] in path.read_text(), edit
            path.write_text(path.read_text().replace(*edit))
        else:
            path.write_text(edit)
    return clone


class Project:
    def __init__(self, folder, files):
        self.clone = change(Clone.init(folder), files)
        self.base = self.clone.commit()

    def names(self, edits, policy=None):
        self.clone.git("checkout", "-q", "--detach", self.base)
        head = change(self.clone, edits).commit()
        files = changed_files(self.clone.path, self.base, head)
        found = NameReader(self.clone.path).read(files, CommitSpan(self.base, head), policy or HostPolicy())
        return found, found.within(file_areas(files))

    def clashes(self, mine, theirs):
        """Returns what I do to each name, and the name."""
        found, sent = self.names(mine)
        return {
            f"{each.mine.change} {found.local_name(each.mine.area.value) or each.mine.area.value}"
            for each in clashes(sent, self.names(theirs)[1])
        }


class Clash(NamedTuple):
    mine: NameChange
    theirs: NameChange
    reason: str


def clashes(mine: Iterable[NameChange], theirs: Iterable[NameChange]) -> list[Clash]:
    """Compares two lists of changed names as the registry does."""
    own, others, index = _hashed(mine), _hashed(theirs), ByHash()
    for area in own:
        index.add(area)
    matches = (match for area in others for match in index.matches(area))
    return [Clash(own[match.mine], others[match.theirs], match.grade.reason) for match in matches]


def _hashed(names: Iterable[NameChange]) -> dict[HashedArea, NameChange]:
    hasher = AreaHasher(b"")
    return {hasher.name(name, parse(name.area, observed=True)): name for name in names}
