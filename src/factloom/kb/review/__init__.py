"""Reviewing in rounds: the queue, its ranker, the reviewers and what is learnt. `desk.py` is the way in."""
