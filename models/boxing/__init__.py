"""Pound-for-pound metrics for a pool of boxers."""
