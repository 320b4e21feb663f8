"""Events, views and the folds between them. No I/O, clock or randomness.

`projections` declares each kind of aggregate. `scoring` is the plain fold over them all,
and `codec` reads and writes their events. Those stand on the sports, and the sports on `core`.
"""
