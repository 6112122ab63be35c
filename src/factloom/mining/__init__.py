"""Mine a collection: its synonyms, a taxonomy of its relations, commonsense, and what it is silent on."""

from factloom.mining.collection import Collection
from factloom.mining.commonsense.autocomplete import Autocomplete
from factloom.mining.commonsense.grouping import Group, groups
from factloom.mining.commonsense.quasimodo import Belief, commonsense
from factloom.mining.commonsense.studies import Answerer, recall, statistics
from factloom.mining.negatives import Negative, negatives
from factloom.mining.proposing import propose
from factloom.mining.synonyms.resolver import Synonym, synonyms
from factloom.mining.taxonomy.page import write_page
from factloom.mining.taxonomy.patty import Taxonomy, taxonomy

__all__ = [
    "Answerer",
    "Autocomplete",
    "Belief",
    "Collection",
    "Group",
    "Negative",
    "Synonym",
    "Taxonomy",
    "commonsense",
    "groups",
    "negatives",
    "propose",
    "recall",
    "statistics",
    "synonyms",
    "taxonomy",
    "write_page",
]
