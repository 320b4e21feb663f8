"""The GOAT score: its components, and the running totals that they are read from."""
