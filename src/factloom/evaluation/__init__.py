"""Score any engine, or any system's output, on the benchmarks of the field."""

from factloom.evaluation.baselines import baseline
from factloom.evaluation.benchie import BenchIE
from factloom.evaluation.benchmark import Benchmark
from factloom.evaluation.carb import CaRB
from factloom.evaluation.classification import Classification, label_baseline
from factloom.evaluation.intervals import bootstrap, paired_test, wilson
from factloom.evaluation.label_files import read_labels, score_labels
from factloom.evaluation.mistakes import find_mistakes
from factloom.evaluation.oie2016 import OIE2016
from factloom.evaluation.pooling import pooled_figures
from factloom.evaluation.qa import QA
from factloom.evaluation.report import write_report
from factloom.evaluation.results import Counts, Result, macro_average, micro_average
from factloom.evaluation.sampling import draw_sample, judged_precision
from factloom.evaluation.tables import FactTables, LabelTables
from factloom.evaluation.tuples import as_tuple

__all__ = [
    "OIE2016",
    "QA",
    "BenchIE",
    "Benchmark",
    "CaRB",
    "Classification",
    "Counts",
    "FactTables",
    "LabelTables",
    "Result",
    "as_tuple",
    "baseline",
    "bootstrap",
    "draw_sample",
    "find_mistakes",
    "judged_precision",
    "label_baseline",
    "macro_average",
    "micro_average",
    "paired_test",
    "pooled_figures",
    "read_labels",
    "score_labels",
    "wilson",
    "write_report",
]
