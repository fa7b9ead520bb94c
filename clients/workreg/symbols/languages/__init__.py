"""Each module here describes a language, and is imported when one of its files is first met."""

# Each `module:NAME` has extensions, whole names and globs, in lower case. A glob with a `/` is for the path.
FILES = {
    "go:GO": ".go",
    "go_mod:GO_MOD": "go.mod go.work",
    "ini:INI": ".ini .cfg",
    "java:JAVA": ".java",
    "javascript:JAVASCRIPT": ".js .jsx .mjs .cjs",
    "javascript:TSX": ".tsx",
    "javascript:TYPESCRIPT": ".ts .mts .cts",
    "json:JSON": ".json .jsonc",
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
    "restructured_text:RESTRUCTURED_TEXT": ".rst .txt",
    "rust:RUST": ".rs",
    "toml:TOML": ".toml",
    "yaml:YAML": ".yaml .yml",
}
