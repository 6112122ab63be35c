"""Read the data sets' files, packed or not."""

import gzip
from pathlib import Path


def text_of(file: Path) -> str:
    packed = file.read_bytes()
    return (gzip.decompress(packed) if file.suffix == ".gz" else packed).decode()


def lines_of(file: Path) -> list[str]:
    return text_of(file).rstrip("\n").split("\n")
