"""GitHub, GitLab and Gitea, behind the interface in `forge`."""
