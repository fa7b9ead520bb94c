"""What stands between a branch and its landing. Start from `verdict.findings`."""
