"""The knowledge base: store, merge, find conflicts, search and export. `knowledge_base.py` is the way in."""
