"""A model's folder: a card, and the files that it names. None of it is code."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from factloom.errors import FactloomError, InputError, ModelError
from factloom.writing import replacing

CARD, GRAPH, TOKENIZER = "model.json", "model.onnx", "tokenizer.json"
FORMAT = 1


def read_card(folder: Path, engine: str | None, made_by: str) -> tuple[dict[str, Any], bytes]:
    """The card, and its bytes. Only the tagger's names no `engine`. `made_by` is the command that writes one."""
    try:
        stored = (folder / CARD).read_bytes()
        card = json.loads(stored)
    except (OSError, ValueError, RecursionError):
        card = None
    right_folder = f"a folder that {made_by} has finished writing"
    if not isinstance(card, dict) or "format" not in card:
        raise ModelError(f"{folder} is not a model: its {CARD} is missing or damaged. Name {right_folder}.")
    if card.get("engine") != engine:
        held, wanted = (f"{name or 'the default engine'!s:.40}" for name in (card.get("engine"), engine))
        raise ModelError(f"{folder} holds a model for {held}, not for {wanted}. Use it there, or name {right_folder}.")
    if card["format"] != FORMAT:
        raise ModelError(f"{folder} holds a model of format {card['format']}, not {FORMAT}. Upgrade factloom.")
    return card, stored


def read_model(folder: Path, engine: str, made_by: str | None = None) -> tuple[dict[str, Any], str]:
    """The tables on the card, and a digest of the model. Every file is checked against the card."""
    card, stored = read_card(folder, engine, made_by or f"`factloom train {engine}`")
    with refusing_damage(folder):
        files = {name: (folder / Path(name).name).read_bytes() for name in card["files"]}
        if card["files"] != _digests(files):
            raise ValueError("Its files are not those that its card names.")
        return card["tables"], _digest(stored)


def edition(folder: Path) -> tuple[int, int] | None:
    """What changes when a model is written again, or when the same name leads to another folder."""
    try:
        card = (folder / CARD).stat()
    except OSError:  # loading will say what is wrong, or another package's model has no card
        return None
    return card.st_ino, card.st_mtime_ns


def claim_folder(folder: Path, engine: str) -> None:
    """Make sure, before training, that the model can be written and will replace nothing but one of its kind."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            read_model(folder, engine)
    except OSError as error:
        raise InputError(f"{folder} cannot be written ({error.strerror}). Choose another folder.") from None
    except ModelError:
        raise InputError(f"{folder} holds other files than a whole {engine} model. Choose an empty folder.") from None


def write_model(folder: Path, engine: str, tables: Mapping[str, Any], files: Mapping[str, bytes]) -> None:
    card = {"format": FORMAT, "engine": engine, "files": _digests(files), "tables": tables}
    for name, content in {**files, CARD: json.dumps(card).encode() + b"\n"}.items():
        with replacing(folder / name) as draft:
            draft.write_bytes(content)


@contextmanager
def refusing_damage(folder: Path) -> Iterator[None]:
    try:
        yield
    except FactloomError:
        raise
    except Exception as error:  # neither onnxruntime nor tokenizers has a narrower root
        raise ModelError(f"The model in {folder} is damaged; copy or train it again. {error}") from error


def _digests(files: Mapping[str, bytes]) -> dict[str, str]:
    return {name: _digest(content) for name, content in files.items()}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
