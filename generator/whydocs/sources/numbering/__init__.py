"""The last pass, which gives the decisions their numbers. Tags and marks store those, so these rules are fixed.

The first round numbers the places that the format counts, whether or not a decision stands there.
The second round gives every other decision a number that is still free.
"""
