"""A passage made ready for the methods: its mentions, whom they name, and what its sentences assert."""
