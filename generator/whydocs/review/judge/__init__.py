"""Putting packets to a judge and taking its answers, for `audit` and `verify` alike."""
