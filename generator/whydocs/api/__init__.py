"""The public Python API, which keeps the habits of the scripts that it replaces."""
