"""Files and request bodies, read as events."""
