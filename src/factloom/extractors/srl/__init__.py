"""Semantic roles: the labeller, the frames that `factloom roles` shows, and the engine that makes facts of them."""

from factloom.extractors.srl.engine import load

__all__ = ["load"]
