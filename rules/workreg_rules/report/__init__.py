"""What the report keeps of each overlap, how that is added up, and what a viewer is shown of it."""
