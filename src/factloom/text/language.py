def is_english(text: str) -> bool:
    return True
