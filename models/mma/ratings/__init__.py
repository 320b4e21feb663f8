"""How good a fighter is now, and who will win."""
