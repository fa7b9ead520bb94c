"""The items of kind `branch`, which CI keeps for open pull requests and unmerged branches."""
