"""Which blocks of a section are a decision, in the forms that logs and designs share."""
