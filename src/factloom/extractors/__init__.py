"""Passages to facts, one module or folder per method."""
