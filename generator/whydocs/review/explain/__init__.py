"""`whydocs explain`: has a judge check the requirements, and tell from the code how each capability works today."""
