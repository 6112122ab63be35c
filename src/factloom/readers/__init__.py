"""Files to passages. `files.read` is the way in; a format's module is imported when a file of that format is met."""
