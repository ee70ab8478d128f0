"""The MkDocs side: base configuration, theme overrides, styles and scripts."""
