"""The options that the commands of `train` share."""

from pathlib import Path
from typing import Annotated

import typer

Output = Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder for the model.")]
Epochs = Annotated[int, typer.Option(min=1, metavar="N", help="Passes over the labels.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, metavar="N", help="Seeds the batches and new weights.")]
