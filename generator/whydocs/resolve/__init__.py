"""Capabilities and supersession, as pure functions."""
