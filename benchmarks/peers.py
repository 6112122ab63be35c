"""Run a peer over pairs, or over sentences one a line, and print its facts as JSON Lines for `factloom evaluate`.

    PEER_PYTHON benchmarks/peers.py PEER PAIRS.jsonl|SENTENCES.txt

It runs as a separate program, in the peers' own environment, and imports nothing of factloom. Each peer reads a
pair's question and answer as one text, through its batch interface, which is its fastest.
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

Triple = tuple[str, str, str]


def triplet_extract(texts: list[str], entailment: bool = False) -> Iterator[list[Triple]]:
    from triplet_extract import OpenIEExtractor

    for found in OpenIEExtractor(enable_entailment=entailment).extract_batch(texts, progress=False):
        yield [(triple.subject, triple.relation, triple.object) for triple in found]


def textacy(texts: list[str]) -> Iterator[list[Triple]]:
    import spacy
    from textacy.extract.triples import subject_verb_object_triples

    for doc in spacy.load("en_core_web_sm", exclude=["ner"]).pipe(texts, batch_size=64):
        yield [tuple(" ".join(map(str, part)) for part in triple) for triple in subject_verb_object_triples(doc)]


def respaced(part: str, sentence: str) -> str:
    """With the spaces of a tokenised sentence, as factloom's facts have: "15.7%" is "15.7 %"."""
    tokens = sentence.split()
    every = (tokens[at : at + size] for size in (4, 3, 2, 1) for at in range(len(tokens)))
    runs = {"".join(run): run for run in every}
    return " ".join(token for word in part.split() for token in runs.get(word, [word]))


PEERS: dict[str, Callable[[list[str]], Iterator[list[Triple]]]] = {
    "triplet-extract": triplet_extract,
    "triplet-extract-entailing": partial(triplet_extract, entailment=True),  # its default, which is slower
    "textacy": textacy,
}

if __name__ == "__main__":
    path = Path(sys.argv[2])
    lines = path.read_bytes().splitlines()
    if path.suffix == ".txt":
        texts = [line.decode().strip() for line in lines]
        keys = [{"text": text} for text in texts]
    else:
        pairs = list(map(json.loads, lines))
        texts, keys = [f"{pair['question']} {pair['answer']}" for pair in pairs], [{"id": pair["id"]} for pair in pairs]
    for key, triples in zip(keys, PEERS[sys.argv[1]](texts), strict=True):
        for triple in triples:
            subject, relation, object_ = (respaced(part, key["text"]) for part in triple) if "text" in key else triple
            print(json.dumps({**key, "subject": subject, "relation": relation, "object": object_}))
