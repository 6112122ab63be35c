"""Classifiers of candidates, and the ways to train them."""
