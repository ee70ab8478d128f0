"""The one ranking of changed lines against the decisions, which `diff`, `why`, the hook and MCP share."""
