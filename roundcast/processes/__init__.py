"""Starting and stopping processes: this one in `lifecycle`, and others in `child` and `workers`."""
