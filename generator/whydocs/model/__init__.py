"""Records, references and diagnostics: plain data, no I/O."""
