"""All that reads the team's source code."""
