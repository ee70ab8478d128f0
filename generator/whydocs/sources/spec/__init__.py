"""OpenSpec's specs: the main ones, and the deltas that changes hold."""
