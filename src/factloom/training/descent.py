"""Gradient descent, as every network here is trained."""

from collections.abc import Callable, Iterable
from typing import TypeVar

import torch
from torch import Tensor, nn

from factloom.errors import ModelError
from factloom.training.steps import OnStep, Pace, rise_and_fall

Batch = TypeVar("Batch")
CPU = torch.device("cpu")


def best_device() -> torch.device:
    return torch.device("cuda") if torch.cuda.is_available() else CPU


def has_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu.get_capabilities().get("avx512_bf16"))


def mixed_precision(device: torch.device = CPU, *, wanted: bool = True) -> torch.autocast:
    """Inside it, products are in bfloat16 if the processor has that."""
    return torch.autocast(device.type, torch.bfloat16, enabled=wanted and has_bfloat16(device))


def find_gradients(loss: Tensor, parameters: Iterable[Tensor], longest: float = 1.0) -> None:
    """Run the backward pass, and clip what it gives."""
    loss.backward()
    if not nn.utils.clip_grad_norm_(parameters, longest, foreach=True).isfinite():
        raise ModelError("Training diverged: a gradient is not a number. Try another --seed.")


def descend(
    optimiser: torch.optim.Optimizer,
    batches: Iterable[Batch],
    steps: int,
    loss_of: Callable[[Batch], Tensor],
    on_step: OnStep,
    *,
    pace: Pace = rise_and_fall,
    longest_gradient: float = 1.0,
) -> None:
    """Take one step on each of the first `steps` batches. The optimiser's learning rates are the peaks."""
    parameters = [parameter for group in optimiser.param_groups for parameter in group["params"]]
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: pace(step, steps))
    for step, batch in zip(range(1, steps + 1), batches, strict=False):
        loss = loss_of(batch)
        find_gradients(loss, parameters, longest_gradient)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        on_step(step, steps, loss.item())
