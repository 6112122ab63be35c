"""The review page and the HTTP API. `app.py` puts them together, and `server.py` serves them."""
