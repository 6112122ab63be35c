"""Chats, tickets and threads. Each format gives turns, and `turns.pair_turns` makes passages of them."""
