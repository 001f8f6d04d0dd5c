"""Trankit (Nguyen et al., 2021), which runs in an environment and a process of its own."""

from wordweft.tagging.trankit.environment import is_set_up, set_up
from wordweft.tagging.trankit.packs import LANGUAGES, download_pack, has_pack

__all__ = ["LANGUAGES", "download_pack", "has_pack", "is_set_up", "set_up"]
