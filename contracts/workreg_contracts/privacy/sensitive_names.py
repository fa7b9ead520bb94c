"""The names of files that the registry never records."""

FILE_NAMES = (
    ".env*",
    "*.env",
    ".netrc",
    "_netrc",
    ".npmrc",
    ".pypirc",
    ".pgpass",
    ".htpasswd",
    ".git-credentials",
    "kubeconfig",
    "*.creds",
    "*.tfvars",
    "*.tfvars.json",
    "*.tfstate",
    "*.tfstate.*",
    "*.pem",
    "*.key",
    "*.p12",
    "*.pfx",
    "*.jks",
    "*.keystore",
    "*.ppk",
    "id_rsa",
    "id_dsa",
    "id_ecdsa",
    "id_ed25519",
    "service-account*.json",
)

# Ordinary source code has these names too. It is never named either, but it is compared by its hash.
BROAD_NAMES = ("secrets.*", "credentials*")

# Anything in or named one of these.
DIRECTORIES = (".git", ".azure", ".aws", ".ssh", ".gnupg", ".kube")

# Anything in one of these but source code.
CODE_DIRECTORIES = ("secrets", "credentials")

SOURCE_CODE = (
    *(".c", ".cc", ".cpp", ".cs", ".go", ".h", ".java", ".js", ".jsx"),
    *(".kt", ".php", ".py", ".rb", ".rs", ".scala", ".swift", ".ts", ".tsx"),
)

# These count as source code under a broad name, but not in one of `CODE_DIRECTORIES`.
MORE_SOURCE_CODE = (
    *(".cjs", ".clj", ".css", ".cts", ".cxx", ".dart", ".erl", ".ex", ".exs", ".fs", ".groovy", ".hh"),
    *(".hpp", ".hs", ".html", ".kts", ".lua", ".m", ".mjs", ".mm", ".mts", ".pl", ".proto", ".pyi"),
    *(".scss", ".sh", ".sql", ".svelte", ".tf", ".vb", ".vue", ".zig"),
)
