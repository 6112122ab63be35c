"""Fill a fixed schema of relations from text. What you have decides the function:

patterns              `extract`
a few seed pairs      `bootstrap`
known facts           `train_distant`, then `extract(model=...)`
labelled sentences    `train`, then `extract(model=...)`
known counts          `train_counts`, then `extract(model=...)`
only names            `map_facts`

Each gives ordinary facts, for `to_table`, `add` or `read_entities(...).link`.
"""

from factloom.relations.api import bootstrap, extract, map_facts, train, train_counts, train_distant
from factloom.relations.folder import load_model, save_model
from factloom.relations.linking import Entities, Entity, read_entities
from factloom.relations.schema import Relation, Schema, load_schema, parse_schema
from factloom.relations.storing import add
from factloom.relations.table import to_table

__all__ = [
    "Entities",
    "Entity",
    "Relation",
    "Schema",
    "add",
    "bootstrap",
    "extract",
    "load_model",
    "load_schema",
    "map_facts",
    "parse_schema",
    "read_entities",
    "save_model",
    "to_table",
    "train",
    "train_counts",
    "train_distant",
]
