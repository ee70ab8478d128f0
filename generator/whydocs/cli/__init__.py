"""Arguments in, one call, results out."""
