"""Tables for judged bouts, which know of stoppages and of the pre-fight forecast."""
