"""Run a peer over a JSON Lines file of pairs, and print its facts as JSON Lines.

    PEER_PYTHON benchmarks/peers.py triplet-extract|textacy PAIRS.jsonl

It runs as a separate program, in the peers' own environment, and imports nothing of factloom. Each peer reads the
question and the answer as one text, through its batch interface, which is its fastest.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

Triple = tuple[str, str, str]


def triplet_extract(texts: list[str]) -> Iterator[list[Triple]]:
    from triplet_extract import OpenIEExtractor

    for found in OpenIEExtractor(enable_entailment=False).extract_batch(texts, progress=False):
        yield [(triple.subject, triple.relation, triple.object) for triple in found]


def textacy(texts: list[str]) -> Iterator[list[Triple]]:
    import spacy
    from textacy.extract.triples import subject_verb_object_triples

    for doc in spacy.load("en_core_web_sm", exclude=["ner"]).pipe(texts, batch_size=64):
        yield [tuple(" ".join(map(str, part)) for part in triple) for triple in subject_verb_object_triples(doc)]


PEERS = {"triplet-extract": triplet_extract, "textacy": textacy}

if __name__ == "__main__":
    pairs = [json.loads(line) for line in Path(sys.argv[2]).read_bytes().splitlines()]
    texts = [f"{pair['question']} {pair['answer']}" for pair in pairs]
    for pair, triples in zip(pairs, PEERS[sys.argv[1]](texts), strict=True):
        for subject, relation, object_ in triples:
            print(json.dumps({"id": pair["id"], "subject": subject, "relation": relation, "object": object_}))
