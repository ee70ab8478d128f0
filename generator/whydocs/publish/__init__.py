"""Decision pages, the site and JSON."""
