"""The site's pages as HTML fragments, free of any site builder."""
