"""Jinja templates for all generated Markdown and HTML."""
