"""The dictionary aligner's settings."""

from dataclasses import dataclass

from wordweft.aligners.settings import Settings, option, word_list


@dataclass(frozen=True, kw_only=True)
class DictionarySettings(Settings):
    wordlist: str = word_list()
    inflections: bool = option(
        True, "Inflected forms", "let a word of the list stand for forms with other endings"
    )
    transliteration: bool = option(
        True, "Transliteration", "link names, loan words and cognates that sound alike"
    )
    groups: bool = option(
        True, "Word groups", "link a postposition or an auxiliary along with its noun or verb"
    )
    neighbours: bool = option(
        True, "Neighbours", "link words that are left over between linked neighbours"
    )
