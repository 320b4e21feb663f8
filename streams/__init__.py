"""The logs, the agents and the stores: how events become views, exactly once."""
