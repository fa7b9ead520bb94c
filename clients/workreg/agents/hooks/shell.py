"""Finding what a shell command reads and where it writes. The command never leaves the hook's process."""

import os
from collections.abc import Iterator

from workreg.checkout.git.roots import root_above

_READERS = (
    "awk",
    "bat",
    "cat",
    "diff",
    "grep",
    "head",
    "jq",
    "less",
    "more",
    "nl",
    "rg",
    "sed",
    "tac",
    "tail",
)
_LOOKERS = ("[", "cut", "echo", "find", "gh", "ls", "pwd", "sort", "stat", "test", "wc", "workreg")
_COPIERS = ("cp", "install", "ln", "rsync")
_WRITERS = ("mv", "rm", "tee", "touch")
_GIT_WRITERS = ("add", "am", "apply", "cherry-pick", "commit", "merge", "mv", "rebase", "revert", "rm")
_GIT_MOVERS = ("checkout", "pull", "reset", "restore", "switch")
_SHELLS = ("bash", "dash", "sh", "zsh")
_PREFIXES = ("command", "do", "else", "env", "if", "sudo", "then", "time", "{", "!")
MOST_FILES = 50
_LONGEST_COMMAND = 20_000


def effects(command: str, folder: str) -> dict[str, list[str]]:
    """Returns fields of a `SessionEvent`.

    `reads` are the existing files that are given to a program that prints files, such as `cat`. `written`
    are the checkouts that the command certainly changes, and `visited` those in which it runs a program
    that might.
    """
    reads: list[str] = []
    written: list[str] = []
    visited: list[str] = []
    for here, program, arguments in steps(command, folder):
        named = [os.path.join(here, os.path.expanduser(word)) for word in arguments if word[:1] != "-"]
        options = [word for word in arguments if word[:1] == "-"]
        if program in ("sed", "perl") and any(map(_is_in_place, options)):
            written += [path for word in arguments for path in named_by(word, here)]
        elif program in _READERS:
            # Claude Code reports the folder in which the command ended, so a `cd` may be in it already.
            reads += [path for word in arguments for path in named_by(word, here) or named_by(word, folder)]
        elif program == "git":
            while arguments[1:] and arguments[0][:1] == "-":
                here = os.path.join(here, os.path.expanduser(arguments[1])) if arguments[0] == "-C" else here
                arguments = arguments[2 if arguments[0] in ("-C", "-c") else 1 :]
            is_a_trial = {"--check", "--dry-run"}.intersection(options)
            if arguments and arguments[0] in _GIT_WRITERS and not is_a_trial:
                written.append(here)
            elif (arguments and arguments[0] in _GIT_MOVERS) or arguments[:2] == ["stash", "pop"]:
                visited.append(here)
        elif program in (*_WRITERS, *_COPIERS):
            written += named[-1:] if program in _COPIERS else named
        elif program not in _LOOKERS or {"-exec", "-delete"}.intersection(options):
            visited += [here, *filter(os.path.exists, named)]
    return {"reads": _first(reads), "written": _roots(written), "visited": _roots(visited)}


def _is_in_place(option: str) -> bool:
    return option.startswith("--in-place") or option[1:].lstrip("0Enprsuz").startswith("i")


def _first(paths: list[str]) -> list[str]:
    return list(dict.fromkeys(paths))[:MOST_FILES]


def _roots(paths: list[str]) -> list[str]:
    return _first([root for path in _first(paths) if (root := root_above(path))])


def steps(text: str, folder: str) -> Iterator[tuple[str, str, list[str]]]:
    """Yields the folder, the program and the arguments of each command. A redirection counts as `tee`."""
    outer: list[str] = []
    previous = folder
    for words in _commands(text[:_LONGEST_COMMAND].replace("\0", "\ufffd")):
        while words and (words[0] in _PREFIXES or "=" in words[0]):
            words = words[1:]
        program, arguments = os.path.basename(words[0]) if words else "", words[1:]
        if program == "(":
            outer.append(folder)
        elif program == ")":
            folder = outer.pop() if outer else folder
        elif program == "popd" or words == ["cd", "-"]:
            folder, previous = previous, folder
        elif program in ("cd", "pushd") and arguments:
            folder, previous = os.path.join(folder, os.path.expanduser(arguments[-1])), folder
        elif program in _SHELLS and arguments[1:] and arguments[-2].endswith("c"):
            yield from steps(arguments[-1], folder)
        elif program:
            yield folder, program, arguments


def _commands(text: str) -> list[list[str]]:
    """Splits a script into the words of each simple command. A parenthesis is a command by itself."""
    import shlex

    lexer = shlex.shlex(text.replace("\\\n", ""), posix=True, punctuation_chars="();<>|&\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    commands: list[list[str]] = [[]]
    previous = ""
    try:
        for word in lexer:
            if word and not word.strip("();|&\n"):
                commands += [*([mark] for mark in word if mark in "()"), []]
            elif ">" in word and not word.strip("&>|"):
                if previous.isdigit() and previous in commands[-1][-1:]:  # It is the number of a stream.
                    commands[-1].pop()
            elif ">" not in previous or previous.strip("&>|"):
                commands[-1].append(word)
            elif not previous.endswith("&"):
                commands.insert(-1, ["tee", word])
            previous = word
    except ValueError:  # A comment or a here-document may hold a lone quote. What came before it is sound.
        pass
    return commands


def named_by(word: str, folder: str) -> list[str]:
    """Returns the existing files that a path or a glob names."""
    word = os.path.expanduser(word)
    if os.path.isfile(path := os.path.join(folder, word)):
        return [path]
    if "*" not in word or "\0" in word:
        return []
    import glob

    return sorted(filter(os.path.isfile, glob.glob(os.path.join(glob.escape(folder), word))))
