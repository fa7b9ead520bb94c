"""Each module here describes a language, and is imported when one of its files is first met."""

from collections.abc import Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from pkgutil import resolve_name

from workreg.checkout.git.diffs import Hunk
from workreg.checkout.symbols.formats import Format, Touched, lines_of
from workreg.checkout.symbols.outline import Unreadable

# Each `module:NAME` has extensions, whole names and globs, in lower case. A glob with a `/` is for the path.
FILES = {
    "builds:CMAKE": ".cmake .ac .m4",
    "builds:CMAKE_LISTS": "cmakelists.txt",
    "builds:DOCKER": ".dockerfile dockerfile containerfile",
    "builds:GROOVY": ".gradle .groovy jenkinsfile",
    "builds:MAKE": ".mk .mak .am .nmake makefile gnumakefile makefile.in justfile",
    "builds:SOLUTION": ".sln",
    "builds:STARLARK": ".bazel .bzl .star",
    "c:C": ".c",
    "c:CPP": ".cpp .cc .cxx .h .hpp .hh .hxx .inl .ipp",
    "components:COMPONENT": ".vue .svelte",
    "csharp:CSHARP": ".cs .csx",
    "css:CSS": ".css .scss .less",
    "kotlin:KOTLIN": ".kt .kts",
    "lists:GEM_LOCK": "gemfile.lock",
    "lists:GETTEXT": ".po .pot",
    "lists:PATHS": ".gitignore .dockerignore .npmignore .prettierignore .gitattributes codeowners",
    "lists:PROPERTIES": ".properties",
    "markup:HTML": ".html .htm",
    "markup:XML": """
        .xml .xsd .xaml .resx .plist .xcscheme .csproj .fsproj .vbproj .vcxproj .props .targets .nuspec
        *.xml.dist
    """,
    "php:PHP": ".php",
    "protobuf:PROTOBUF": ".proto",
    "ruby:RUBY": ".rb .rake .gemspec .podspec .ru gemfile rakefile podfile",
    "shell:SHELL": ".sh .bash .zsh .bats .ps1 .psm1",
    "sql:SQL": ".sql",
    "swift:SWIFT": ".swift",
    "terraform:HCL": ".tf .tofu .hcl",
    "go:GO": ".go",
    "go_mod:GO_MOD": "go.mod go.work",
    "ini:INI": ".ini .cfg .editorconfig .coveragerc .flake8 .pylintrc .gitmodules",
    "java:JAVA": ".java",
    "javascript:JAVASCRIPT": ".js .jsx .mjs .cjs",
    "javascript:TSX": ".tsx",
    "javascript:TYPESCRIPT": ".ts .mts .cts",
    "json:JSON": ".json .jsonc .babelrc .eslintrc composer.lock pipfile.lock package.resolved",
    "lock_files:GO_SUM": "go.sum go.work.sum",
    "lock_files:MORE_REQUIREMENTS": """
        *requirements*.txt *requirements*.in *constraints*.txt constraints.in
        */requirements/*.txt */requirements/*.in
    """,
    "lock_files:REQUIREMENTS": "requirements.txt constraints.txt",
    "lock_files:TOML_LOCK": "cargo.lock poetry.lock uv.lock",
    "lock_files:YARN": "yarn.lock",
    "markdown:MARKDOWN": ".md .markdown .mdx",
    "python:PYTHON": ".py .pyi",
    "restructured_text:RESTRUCTURED_TEXT": ".rst .txt readme changelog changes news",
    "rust:RUST": ".rs",
    "toml:TOML": ".toml",
    "yaml:YAML": ".yaml .yml",
}
_BY_NAME = {file: kind for kind, files in FILES.items() for file in files.split()}
_GLOBS = [file for file in _BY_NAME if "*" in file]
_BYTES_THAT_GIT_CHECKS = 8000


def touched_in(file: str, content: bytes, hunks: Sequence[Hunk]) -> Touched:
    """Returns nothing for a file that is unreadable. It may crash, so call it through `isolation`."""
    with suppress(Unreadable, RecursionError):
        # Git merges a file with null bytes, such as UTF-16, as a whole, even where it is told to show a diff.
        if b"\0" not in content[:_BYTES_THAT_GIT_CHECKS] and (kind := format_of(file)):
            return kind.touched(lines_of(content), hunks)
    return {}


def format_of(file: str) -> Format | None:
    """Imports the file's language, but not its grammar. A whole name goes before a glob or an extension."""
    path = f"/{file.lower()}"
    name = path.rpartition("/")[2]
    globs = (glob for glob in _GLOBS if fnmatchcase(path if "/" in glob else name, glob))
    kind = _BY_NAME.get(name) or _BY_NAME.get(next(globs, name[max(0, name.rfind(".")) :]))
    return resolve_name(f"{__name__}.{kind}") if kind else None
