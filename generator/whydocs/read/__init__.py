"""Discovery, and one reader for each kind of file."""
