"""DIPRE from five seeds for each of three relations, on the Wikipedia biographies, and random new pairs to judge.

    python benchmarks/relations_dipre.py DATA [--seed N] [--show]

The verdicts are in labels/relations/dipre.tsv, keyed by relation, passage and the places of the two mentions.
`--show` prints the drawn pairs that have none, with their sentences. The naive baseline takes any two mentions of the
relation's types in one sentence, and 50 of its pairs are judged.
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path

from relations_verdicts import precision, read_verdicts
from relations_wikipedia import biographies

from factloom import Fact, relations
from factloom.extractors.syntax.stance import Stance
from factloom.relations import dipre
from factloom.relations.reading.assertion import to_fact
from factloom.relations.reading.lexicon import PRONOUNS
from factloom.relations.reading.passages import Reader
from factloom.relations.user_tables import known_of

SCHEMA = relations.parse_schema("""
[relations]
birthplace = { subject = "person", object = "place" }
"alma mater" = { subject = "person", object = "school" }
spouse = { subject = "person", object = "person" }
""")
SEEDS = {
    "birthplace": [
        ("Lorenz Bäumer", "Washington"),
        ("Indrawati Oey", "Malang"),
        ("Donald Goldfarb", "New York City"),
        ("Walter Edward Collinge", "Huddersfield"),
        ("Esther A. Hopkins", "Stamford"),
    ],
    "alma mater": [
        ("Caroline Brown Bourland", "Smith College"),
        ("Ted Corbett (chemist)", "University of Otago"),
        ("Carolyn Rouse", "Swarthmore College"),
        ("Patricia Lindop", "Malvern Girls' College"),
        ("Richard C. Lamb", "Massachusetts Institute of Technology"),
    ],
    "spouse": [
        ("Ted Corbett (chemist)", "Enid Mary Carter"),
        ("János Csák", "Júlia Márton"),
        ("Jeremy Munson", "Kallie Eberhart Munson"),
        ("John K. Rafferty", "Doris Tramontana"),
        ("Edward T. Seay", "Polly Barr"),
    ],
}


def key_of(fact: Fact) -> str:
    return f"{fact.relation} {fact.passage.id} {fact.subject.spans[0].start} {fact.object.spans[0].start}"


def marked(fact: Fact) -> str:
    text, spans = fact.passage.text, sorted((*fact.subject.spans, *fact.object.spans), key=lambda span: span.start)
    return text[max(spans[0].start - 50, 0) : spans[-1].end + 30]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=2, help="of the sample; 0 and 1 were used in development")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()
    together: dict[str, list[Fact]] = defaultdict(list)

    def readings():
        for reading in Reader().read(biographies(options.data)):
            for own in SCHEMA.relations:
                pairs = reading.candidates(own.fits)
                named = (
                    one for one in pairs if PRONOUNS.isdisjoint((one.subject.name.lower(), one.object.name.lower()))
                )
                together[own.name] += [
                    to_fact(one.passage, one.subject, own.name, one.object, Stance(), 1) for one in named
                ]
            yield reading

    seeds = [(subject, name, other) for name, own in SEEDS.items() for subject, other in own]
    grown, verdicts = dipre.bootstrap(readings(), known_of(seeds), SCHEMA), read_verdicts("dipre")
    print("seeds that no sentence states:", grown.unseen)
    for name, own in SEEDS.items():
        found = [fact for fact in grown.facts if fact.relation.text == name and not fact.qualifiers]
        print(name, sum(one.relation.name == name for one in grown.patterns), "patterns")
        for system, facts, size in (("DIPRE", found, 100), ("naive", together[name], 50)):
            pairs = {(fact.subject.text, fact.object.text): fact for fact in reversed(facts)}
            new = [fact for pair, fact in sorted(pairs.items()) if pair not in own]
            sample = {key_of(fact): fact for fact in random.Random(options.seed).sample(new, size)}
            for key, fact in sample.items() if options.show else ():
                if key not in verdicts:
                    print(f"{key}\t{fact.subject} | {fact.object}\t{fact.passage.topic}: {marked(fact)}")
            print(f"  {system}: {len(new)} new pairs; {precision(sample, verdicts)}")


if __name__ == "__main__":
    main()
