"""Relations by token and dependency patterns."""
