"""Score any engine, or any system's output, on the benchmarks of the field."""

from factloom.evaluation.benchie import BenchIE
from factloom.evaluation.carb import CaRB
from factloom.evaluation.oie2016 import OIE2016
from factloom.evaluation.tuples import as_tuple

__all__ = ["OIE2016", "BenchIE", "CaRB", "as_tuple"]
