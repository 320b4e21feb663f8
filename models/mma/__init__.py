"""Ratings and GOAT scores for a pool of MMA fighters."""
