"""One reader for each field of a decision, used by every source. Their words stand in `languages/`."""
