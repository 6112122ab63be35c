"""JSON, JSON Lines and Python literals, and the shapes that their objects take."""
