"""Number formats, and the matrix product in each format."""

from collections.abc import Callable
from typing import Literal

import torch
from torch import Tensor
from torch.nn.functional import linear

Precision = Literal["fp32", "bf16", "fp16", "int8"]
Linear = Callable[[Tensor], Tensor]
DTYPES = {"fp32": torch.float32, "bf16": torch.bfloat16, "fp16": torch.float16}


def fastest(device: torch.device, *, allow_int8: bool) -> Precision:
    """The small formats are slower than fp32 on a processor that lacks their instructions.

    Among GPUs only CUDA gets fp16, because we could not check what another makes of it.
    """
    if device.type != "cpu":
        return "fp16" if device.type == "cuda" else "fp32"
    has = torch.cpu.get_capabilities()
    if allow_int8 and has.get("avx2"):
        return "int8"
    return "bf16" if has.get("avx512_bf16") or has.get("amx_bf16") else "fp32"


def for_training(device: torch.device) -> Precision:
    """Never fp16, whose small gradients round to zero."""
    if device.type == "cpu":
        return fastest(device, allow_int8=False)
    native = device.type == "cuda" and torch.cuda.get_device_capability(device) >= (8, 0)
    return "bf16" if native else "fp32"


def make_linear(weight: Tensor, bias: Tensor, precision: Precision) -> Linear:
    if precision == "int8":
        has = torch.cpu.get_capabilities()
        only_avx2 = has.get("avx2") and not has.get("avx512_vnni")
        return (_avx2_linear if only_avx2 else _int8_linear)(weight, bias)
    dtype = DTYPES[precision]
    weight, bias = weight.to(dtype), bias.to(dtype)
    return lambda rows: linear(rows.to(dtype), weight, bias)


def _int8_linear(weight: Tensor, bias: Tensor) -> Linear:
    rounded, channel_scales = _quantize(weight)
    columns, channel_scales = rounded.T.contiguous(), channel_scales.T

    def product(rows: Tensor) -> Tensor:
        rounded, token_scales = _quantize(rows)
        sums = torch._int_mm(rounded, columns)
        result = sums.view(torch.float32).copy_(sums).mul_(token_scales)  # in place: still cached
        return torch.addcmul(bias, result, channel_scales, out=result)

    return product


def _avx2_linear(weight: Tensor, bias: Tensor) -> Linear:
    """Without VNNI `_int_mm` is a plain loop, but oneDNN multiplies unsigned by signed bytes.

    It adds two products in 16 bits, which only weights of seven bits are sure to fit.
    """
    rounded, channel_scales = _quantize(weight, levels=64)
    packed = torch.ops.onednn.qlinear_prepack(rounded, None)
    weights = (packed, channel_scales.flatten(), torch.zeros(len(weight), dtype=torch.long))

    def product(rows: Tensor) -> Tensor:
        rounded, token_scales = _quantize(rows)
        unsigned = rounded.view(torch.uint8).add_(128)
        result = torch.ops.onednn.qlinear_pointwise(
            unsigned, 1.0, 128, *weights, None, 1.0, 0, torch.float32, "none", [], ""
        )
        return torch.addcmul(bias, result, token_scales, out=result)

    return product


def _quantize(rows: Tensor, levels: int = 127) -> tuple[Tensor, Tensor]:
    """A scale for each row: one for the whole batch loses points of AER to outliers."""
    largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
    scales = largest.clamp_(min=1e-12) / levels
    return (rows * scales.reciprocal()).round_().to(torch.int8), scales
