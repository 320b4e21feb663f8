"""What every kind of unit is built from. It knows no sport, and all its modules are for use.

`event` and `fields` describe facts, and `standing` says which version of one counts. A fold works
on a `unit`, of which `draft` is the kind in memory. `paths`, `topics` and `listings` say where
things go. Nothing is imported here, so that `paths` and `topics` load at once.
"""
