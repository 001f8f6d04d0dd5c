"""Devices, number formats, and the matrix product in each format."""

from collections.abc import Callable
from typing import Literal

import torch
from torch import Tensor
from torch.nn.functional import linear

from wordweft.errors import WordweftError

Precision = Literal["fp32", "bf16", "fp16", "int8"]
Linear = Callable[[Tensor], Tensor]
DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def choose_device(name: str | None = None) -> torch.device:
    """The device that was asked for, or else a GPU when there is one."""
    if name is None:
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.ones(1, device=name).cpu().to(name).device
    except (RuntimeError, AssertionError, ImportError):
        raise WordweftError(f"This computer has no device “{name}”; try cpu.") from None


def fastest(device: torch.device, *, allow_int8: bool) -> Precision:
    """The small formats are slower than fp32 on a processor that lacks their instructions."""
    if device.type != "cpu":
        return "fp16"
    has = torch.cpu.get_capabilities()
    if allow_int8 and has.get("avx512_vnni"):
        return "int8"
    return "bf16" if has.get("avx512_bf16") or has.get("amx_bf16") else "fp32"


def make_linear(weight: Tensor, bias: Tensor, precision: Precision) -> Linear:
    if precision == "int8":
        return _int8_linear(weight, bias)
    dtype = DTYPES[precision]
    weight, bias = weight.to(dtype), bias.to(dtype)
    return lambda rows: linear(rows.to(dtype), weight, bias)


def _int8_linear(weight: Tensor, bias: Tensor) -> Linear:
    """A scale for each token: one for the whole batch loses points of AER to outliers."""
    rounded, channel_scales = _quantize(weight)
    columns, channel_scales = rounded.T.contiguous(), channel_scales.T

    def product(rows: Tensor) -> Tensor:
        rounded, token_scales = _quantize(rows)
        sums = torch._int_mm(rounded, columns)
        result = sums.view(torch.float32).copy_(sums).mul_(token_scales)  # in place: still cached
        return torch.addcmul(bias, result, channel_scales, out=result)

    return product


def _quantize(rows: Tensor) -> tuple[Tensor, Tensor]:
    largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
    scales = largest.clamp_(min=1e-12) / 127
    return (rows * scales.reciprocal()).round_().to(torch.int8), scales
