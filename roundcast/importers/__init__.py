"""Outside data sets, turned into events."""
