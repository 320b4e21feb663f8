"""Events, views and the folds between them. No I/O, clock or randomness."""
