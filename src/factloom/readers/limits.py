"""The sizes past which input is refused. They lie well above real use, and keep any file within 1 GB of memory."""

CELL_CHARACTERS = 1_000_000  # one question or answer
LINE_CHARACTERS = 8_000_000  # one line, row or JSON record
NESTING = 100  # levels of JSON or XML
PAGE_NESTING = 1_000  # levels of HTML, where tags are often left open
PAGE_CHARACTERS = 16_000_000  # a page is parsed whole
MARKUP_SIGNS = 300_000  # the tags of a page, the signs of Markdown or of a Python literal
ATTRIBUTES = 1_000  # of one HTML tag
COLUMNS = 20_000
UNPACKED_BYTES = 256_000_000  # one part of a workbook or ZIP file, one row group of Parquet
UNPACKED_RATIO = 500  # real text packs 3 to 10 times
UNPACKED_GRACE = 4_000_000  # bytes that may unpack at any ratio


def past_limit(what: str, limit: int, unit: str, fix: str = "Split it into smaller parts.") -> str:
    """The words of a refusal."""
    return f"{what} is past the limit of {limit:,} {unit}. {fix}"


TOO_DEEP = past_limit("its nesting", NESTING, "levels", "Flatten it.")
