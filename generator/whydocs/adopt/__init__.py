"""Setting a repository up, and reviewing its decisions."""
