"""Working out the names that a change removes, adds and newly uses, which git merges without a conflict."""
