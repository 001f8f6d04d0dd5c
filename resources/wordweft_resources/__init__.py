"""The files that ship with Wordweft."""

from pathlib import Path

_ROOT = Path(__file__).parent
FONTS = _ROOT / "fonts"
ICONS = _ROOT / "icons"
MODELS = _ROOT / "models"
"""Packed models. Only a bundle has this folder."""
SAMPLES = _ROOT / "samples"
WEIGHTS = _ROOT / "weights"
