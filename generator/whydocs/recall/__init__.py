"""Answers from what was recorded: search, the register and transcripts."""
