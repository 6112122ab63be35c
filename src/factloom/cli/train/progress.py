"""The progress of a training run, on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from factloom.training.steps import OnStep

_STEPS_A_LINE = 200


@contextmanager
def training_progress() -> Iterator[OnStep]:
    """Gives the function to call after each step."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console, transient=True) as bar:
        task = bar.add_task("Training", total=None)
        losses: list[float] = []

        def on_step(step: int, total: int, loss: float) -> None:
            bar.update(task, completed=step, total=total)
            losses.append(loss)
            if step % _STEPS_A_LINE == 0 or step == total:
                console.print(f"step {step:,} of {total:,}: loss {sum(losses) / len(losses):.3f}", highlight=False)
                losses.clear()

        yield on_step
