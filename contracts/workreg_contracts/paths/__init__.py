"""How the names of repositories, branches and files are spelt and matched."""
