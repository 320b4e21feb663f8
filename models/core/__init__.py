"""What every kind of aggregate is built from. It knows no sport, and all its modules are for use.

`event` and `fields` describe facts, and `standing` says which version of one counts. A fold works
on an `aggregate`, which `draft` keeps in memory. `paths`, `topics` and `listings` say where
things go. Nothing is imported here, so that `paths` and `topics` load at once.
"""
