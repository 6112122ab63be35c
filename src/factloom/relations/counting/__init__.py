"""CINEX: how many objects a subject has, from the words that count them."""
