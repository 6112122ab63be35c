"""Train the engines that read a parse, from plain text."""
