"""From files of labels to a model's folder."""

import hashlib
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import torch
from tokenizers import Tokenizer

from factloom.errors import InputError, ModelError
from factloom.extractors.folders import CARD, GRAPH, TOKENIZER
from factloom.extractors.registry import STYLES
from factloom.extractors.tagger.folder import Card
from factloom.extractors.tagger.inputs import InputBuilder
from factloom.extractors.tagger.model import Tagger
from factloom.training.batches import make_examples
from factloom.training.calibration import UNCALIBRATED, fit_confidence
from factloom.training.export import read_graph, write_graph
from factloom.training.labels import LabelledPair
from factloom.training.loop import Schedule, fit
from factloom.training.network import Network, Shape
from factloom.training.pretrained import from_pretrained
from factloom.training.steps import OnStep

THRESHOLD, PROSE_THRESHOLD = 0.42, 0.5
_HELD_OUT_ONE_IN = 30
_LEAST_HELD_OUT = 100


@dataclass(frozen=True)
class Outcome:
    trained_on: int
    calibrated_on: int  # 0 where the starting model's confidence was kept
    resumed: bool


def train(
    pairs: Sequence[LabelledPair],
    folder: Path,
    start: Path | str,
    schedule: Schedule,
    on_step: OnStep,
) -> Outcome:
    """Train from `start`, a model's folder or the name of a pretrained encoder, and write the model to `folder`.

    A run that was stopped goes on from its checkpoint in `folder` when it is given the same pairs and settings.
    """
    if not any(pair.tuples for pair in pairs):
        raise InputError(
            "The labels hold no facts to learn from. In a knowledge base, review all of a passage's facts."
        )
    prose = pairs[0].reading.prose
    checkpoint = folder / f"checkpoint-{_fingerprint(pairs, start, schedule)}.pt"
    _prepare(folder, checkpoint)
    resumed = checkpoint.exists()
    torch.manual_seed(schedule.seed)
    network, tokenizer, weights = _starting_point(start)
    if prose and network.shape.styles == 1:
        network = network.with_styles(len(STYLES))
    elif not prose and network.shape.styles > 1:
        raise ModelError(f"{start} reads plain text, and the labels are of pairs. Start from another model.")
    held_out = [pair for pair in pairs if _is_held_out(pair)]
    if _LEAST_HELD_OUT <= len(held_out) < len(pairs) / 2:
        pairs = [pair for pair in pairs if not _is_held_out(pair)]
    else:
        held_out = []

    builder = InputBuilder(tokenizer)
    examples = list(make_examples(pairs, builder, network.shape.styles))
    network = fit(network, examples, schedule, checkpoint, builder.mask, on_step)

    write_graph(network, folder / GRAPH)
    tokenizer.save(str(folder / TOKENIZER), pretty=False)
    card = Card(asdict(network.shape), weights, PROSE_THRESHOLD if prose else THRESHOLD, _digest(network))
    fitted = fit_confidence(Tagger(folder, card), held_out)
    replace(card, confidence=fitted or weights).write(folder)  # last: a folder with a card is whole
    checkpoint.unlink()
    return Outcome(len(pairs), len(held_out) if fitted else 0, resumed)


def of_one_kind(pairs: Sequence[LabelledPair], model: Path | None) -> list[LabelledPair]:
    """A model reads pairs or prose. Of labels of both, keep the starting model's kind, else the commoner."""
    prose = sum(pair.reading.prose for pair in pairs)
    wanted = Card.read(model).prose if model and 0 < prose < len(pairs) else 2 * prose > len(pairs)
    return [pair for pair in pairs if pair.reading.prose == wanted]


def _prepare(folder: Path, checkpoint: Path) -> None:
    if (folder / CARD).exists():
        raise ModelError(f"{folder} already holds a model. Name another folder, or remove that one.")
    if any(other != checkpoint for other in folder.glob("checkpoint-*.pt")):
        raise ModelError(
            f"{folder} holds a stopped run with other labels or settings. "
            "Repeat that run's command to resume it, or name another folder."
        )
    if not checkpoint.exists() and any((folder / name).exists() for name in (GRAPH, TOKENIZER)):
        raise ModelError(f"{folder} holds a {GRAPH} or {TOKENIZER} that training would replace. Name another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ModelError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def _starting_point(start: Path | str) -> tuple[Network, Tokenizer, dict[str, float]]:
    if isinstance(start, str):
        return *from_pretrained(start), UNCALIBRATED
    tagger = Tagger(start)
    network = Network(Shape(**tagger.card.shape))
    read_graph(network, start / GRAPH)
    return network, tagger.builder.tokenizer, tagger.card.confidence


def _is_held_out(pair: LabelledPair) -> bool:
    """By the question alone, or the prose, so that what one run holds out, every run that builds on it does too."""
    reading = pair.reading
    words = " ".join(reading.lower[position] for position in (reading.answer if reading.prose else reading.question))
    return zlib.crc32(words.encode(errors="replace")) % _HELD_OUT_ONE_IN == 0


def _fingerprint(pairs: Sequence[LabelledPair], start: Path | str, schedule: Schedule) -> str:
    digest = hashlib.sha256(ascii((start if isinstance(start, str) else Card.read(start), schedule)).encode())
    for pair in pairs:
        digest.update(ascii((pair.reading.passage, pair.styles)).encode())
    return digest.hexdigest()[:12]


def _digest(network: Network) -> str:
    digest = hashlib.sha256()
    for weights in network.state_dict().values():
        digest.update(weights.numpy().tobytes())
    return digest.hexdigest()[:12]
