"""Win probability tables: building, storing, looking up, fitting and calibrating."""
