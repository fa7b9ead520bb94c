"""`branch` items, which CI keeps for open pull requests and unmerged branches."""
