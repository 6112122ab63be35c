"""factloom turns questions and answers into facts, each traced to its words."""

from factloom.api import extract
from factloom.errors import FactloomError
from factloom.readers.files import read
from factloom.readers.options import Tally
from factloom.records import Fact, Part, Passage, Span

__all__ = ["Fact", "FactloomError", "Part", "Passage", "Span", "Tally", "extract", "read"]
