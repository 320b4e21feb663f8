"""Simulated seasons and careers, from a seed. Every name is invented."""
