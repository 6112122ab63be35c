"""How well a fact suits a knowledge base. Nothing here needs torch, or the knowledge base itself."""
