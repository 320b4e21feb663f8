"""How events become views, exactly once.

Start at `app`, `topics` and `agents`: the Faust app. Each package below says in its `__init__` what
others may use, and `wiring` opens them from the settings.
"""
