"""Getting unmerged work into its target: the order, and whether it all passes together."""
