"""The folder of a classic engine or a sequence tagger: a card, and the files that it names. None of it is code."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from factloom.errors import FactloomError, InputError, ModelError
from factloom.extractors.tagger.folder import CARD
from factloom.writing import replacing

_FORMAT = 1


def read_model(folder: Path, engine: str) -> tuple[dict[str, Any], str]:
    """The tables on the card, and a digest of the model. Every file is checked against the card."""
    try:
        stored = (folder / CARD).read_bytes()
        card = json.loads(stored)
    except (OSError, ValueError, RecursionError):
        card = None
    if not isinstance(card, dict) or card.get("engine") != engine:
        raise ModelError(f"{folder} holds no {engine} model. Name a folder that `factloom train {engine}` has written.")
    if card.get("format") != _FORMAT:
        raise ModelError(f"{folder} holds a model of format {card.get('format')}, not {_FORMAT}. Upgrade factloom.")
    with refusing_damage(folder):
        files = {name: (folder / Path(name).name).read_bytes() for name in card["files"]}
        if card["files"] != _digests(files):
            raise ValueError("Its files are not those that its card names.")
        return card["tables"], _digest(stored)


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
    card = {"format": _FORMAT, "engine": engine, "files": _digests(files), "tables": tables}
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
