"""The names of files that the registry never records."""

FILE_NAMES = (
    ".env*",
    "*.env",
    "secrets.*",
    "credentials*",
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

# Anything in or named one of these.
DIRECTORIES = (".git", ".azure", ".aws", ".ssh", ".gnupg", ".kube")

# Anything in one of these but source code.
CODE_DIRECTORIES = ("secrets", "credentials")

SOURCE_CODE = (
    *(".c", ".cc", ".cpp", ".cs", ".go", ".h", ".java", ".js", ".jsx"),
    *(".kt", ".php", ".py", ".rb", ".rs", ".scala", ".swift", ".ts", ".tsx"),
)
