import json
import random
from dataclasses import replace

import pytest

_PLACES = ["sauna", "pool", "bar", "gym", "garden", "shop"]
_ASIDES = ["Thank you so much for writing to us today. ", "and then some more of that "]


def _toy_labels():
    """Closing times, which may follow idle words, and questions that are answered yes or no."""
    chance = random.Random(0)
    for number in range(256):
        place, other, time = *chance.sample(_PLACES, 2), f"{chance.randint(1, 11)} pm"
        if number % 3:
            question = chance.choice([f"What should I know about the {other}?", f"When does the {place} close?"])
            asides = chance.choice(_ASIDES) * chance.choice([0, 0, 1, 3])
            answer = f"{asides}{'. ' * bool(asides)}The {place} closes at {time}."
            fact = {"subject": place, "relation": "closes at", "object": time}
        else:
            thing = chance.choice([place, f"x{number}", f"thing{chr(0x100 + number)}"])
            question, answer = f"Is there a {thing}?", chance.choice(["Yes.", "No.", "Sadly not.", "There used to be."])
            fact = {"subject": "@", "relation": "[has]", "object": thing, "negated": answer != "Yes."}
        yield {"question": question, "answer": answer, "facts": [fact]}


@pytest.fixture(scope="session")
def toy_labels(tmp_path_factory):
    path = tmp_path_factory.mktemp("labels") / "toy.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in _toy_labels()))
    return path


@pytest.fixture(scope="session")
def toy_recipe():
    from factloom.extractors.neuron.network import Shape
    from factloom.training.neuron.presets import PRESETS
    from factloom.training.neuron.run import Recipe

    preset = replace(PRESETS["small"], shape=Shape(32, 48, 1, 0.0, additive=False), batch=16)
    return Recipe(preset=preset, steps=200, vectors=None, relevance=None, beam=4)


@pytest.fixture(scope="session")
def tiny_neuron(tmp_path_factory, toy_labels, toy_recipe):
    """The folder of a model for the engine neuron, which ships none. It trains in seconds."""
    from factloom.training.labels import read_labels
    from factloom.training.neuron.instances import from_labels
    from factloom.training.neuron.run import train

    folder = tmp_path_factory.mktemp("neuron")
    train(from_labels(read_labels(toy_labels, pytest.fail)), [], folder, toy_recipe)
    return folder


@pytest.fixture(scope="session")
def toy_encoder(tmp_path_factory):
    """Makes the folder of an untrained BERT that knows the given words."""
    import torch
    from tokenizers import BertWordPieceTokenizer
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    def make(words, *, layers=1, heads=2, neurons=32):
        folder, words = tmp_path_factory.mktemp("encoder"), ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *words]
        BertWordPieceTokenizer({word: at for at, word in enumerate(words)}).save(str(folder / "tokenizer.json"))
        PreTrainedTokenizerFast(tokenizer_file=str(folder / "tokenizer.json")).save_pretrained(folder)
        torch.manual_seed(0)
        sizes = {"num_hidden_layers": layers, "num_attention_heads": heads, "intermediate_size": neurons}
        config = BertConfig(vocab_size=len(words), hidden_size=32, initializer_range=0.2, **sizes)
        BertModel(config).save_pretrained(folder)
        return folder

    return make
