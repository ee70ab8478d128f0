"""Publishes the decisions in OpenSpec session logs."""

__version__ = "0.1.0"
