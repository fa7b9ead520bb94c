"""Finding the files that a shell command reads. The command itself never leaves the hook's process."""

import os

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
_SHELLS = ("bash", "dash", "sh", "zsh")
_PREFIXES = ("command", "do", "else", "env", "sudo", "then", "time", "{", "!")
MOST_FILES = 50
_LONGEST_COMMAND = 20_000


def files_read(command: str, folder: str) -> list[str]:
    """Returns the existing files that are given to a program that prints files, such as `cat` or `sed`."""
    if not any(reader in command for reader in _READERS):
        return []
    files: list[str] = []
    reported = folder
    for words in _commands(command[:_LONGEST_COMMAND]):
        while words and (words[0] in _PREFIXES or "=" in words[0]):
            words = words[1:]
        program, arguments = os.path.basename(words[0]) if words else "", words[1:]
        if program == "cd" and arguments:
            folder = os.path.join(folder, os.path.expanduser(arguments[-1]))
        elif program in _SHELLS and arguments:
            files += files_read(arguments[-1], folder)
        elif program == "sed" and any(word.startswith(("-i", "--in-place")) for word in arguments):
            continue
        elif program in _READERS:
            # Claude Code reports the folder in which the command ended, so a `cd` may be in it already.
            files += [
                path for word in arguments for path in named_by(word, folder) or named_by(word, reported)
            ]
    return list(dict.fromkeys(files))[:MOST_FILES]


def _commands(text: str) -> list[list[str]]:
    """Splits a script into the words of each simple command, without the files that receive output."""
    import shlex

    lexer = shlex.shlex(text.replace("\\\n", ""), posix=True, punctuation_chars="();<>|&\n")
    lexer.whitespace, lexer.whitespace_split, lexer.commenters = " \t\r", True, ""
    commands: list[list[str]] = [[]]
    previous = ""
    try:
        for word in lexer:
            if word and not word.strip("();|&\n"):
                commands.append([])
            elif not previous.endswith(">") or previous.strip("&>"):
                commands[-1].append(word)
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
