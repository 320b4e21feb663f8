"""Events, views and the folds between them. No I/O, clock or randomness.

Start at `projections`, which declares each kind of unit. `scoring` is the plain fold over them all,
and `codec` reads and writes their events. Those stand on the sports, and the sports on `core`.
"""
