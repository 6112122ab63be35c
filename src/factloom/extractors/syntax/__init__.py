"""What the engines that read a parse share: trees, chunks, clauses, and what a sentence does and does not assert."""
