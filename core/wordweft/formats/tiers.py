"""What FieldWorks, Toolbox and ELAN files share: choosing two tiers, and making pairs of them."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from rapidfuzz import fuzz

from wordweft import limits
from wordweft.corpus import Remark, Sentence, segmented
from wordweft.errors import WordweftError
from wordweft.formats import interlinear, tagged, tier_names
from wordweft.formats.choices import ChoiceError, Choices, Layout, Tell, WordRules
from wordweft.formats.interlinear import GlossedWord
from wordweft.formats.rows import RawCorpus, RawPair
from wordweft.formats.text import TextFile
from wordweft.formats.tier_names import TierRole
from wordweft.text import languages

_SAMPLE = 50
_ALIKE = 65
"""From this likeness on, in percent, two tiers hold the same language."""
_MOST_LISTED = 20
_INVISIBLE = " \u200e\u200f\u200b\ufeff"


@dataclass(frozen=True)
class Tier:
    name: str
    role: TierRole
    texts: Sequence[str]
    """None is empty."""
    declared: str = ""
    """Its language, if the file gives one."""

    @cached_property
    def language(self) -> str:
        if not self.declared:
            return tier_names.language(self.name)
        is_private = re.match(r"q[a-t][a-z]\b|x-", self.declared)
        return "" if is_private else languages.code(self.declared)

    @cached_property
    def sample(self) -> str:
        return " ".join(" ".join(self.texts[:_SAMPLE])[:2000].lower().split())

    @property
    def holds_ids(self) -> bool:
        texts = self.texts[:_SAMPLE]
        numbered = all(len(text.split()) <= 2 and re.search(r"\d\w?$", text) for text in texts)
        return self.role is TierRole.REFERENCE or (self.role is TierRole.UNKNOWN and numbered)

    def is_like(self, other: "Tier") -> bool:
        """Whether it is the same text in another spelling, or cut into morphemes."""
        letters = ("".join(filter(str.isalpha, tier.sample))[:300] for tier in (self, other))
        return fuzz.ratio(*letters) >= _ALIKE


@dataclass(slots=True)
class Utterance:
    """A sentence of a field text, in the two tiers that were chosen."""

    line: int
    texts: tuple[str, str]
    words: tuple[Sequence[GlossedWord], Sequence[GlossedWord]] = ((), ())
    label: str | None = None
    paragraph: str | None = None
    notes: list[str] = field(default_factory=list)


def tidy(text: str | None) -> str:
    """On one line, without the spaces that line columns up, or FieldWorks' marks of direction."""
    return re.sub(r"[ \t\r\n]+", " ", text or "").strip(_INVISIBLE)


def clock(milliseconds: int) -> str:
    seconds, rest = divmod(max(milliseconds, 0), 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.{rest:03}"


def occasion(speaker: str, start: int | None, end: int | None) -> list[str]:
    """The lines of a pair's note that say who spoke, and when."""
    times = "–".join(clock(time) for time in (start, end) if time is not None)
    return [f"{name}: {value}" for name, value in (("Speaker", speaker), ("Time", times)) if value]


def choose(file: TextFile, tiers: Sequence[Tier], choices: Choices, tell: Tell) -> list[Tier]:
    """The source's and the target's: those that the user names, or else the likeliest."""
    if not tiers:
        raise WordweftError(f"{file.path} holds no text.")
    if len(tiers) > limits.MOST_TIERS:
        raise WordweftError(
            f"{file.path} has {len(tiers):,} tiers, and the limit is {limits.MOST_TIERS}."
        )
    if choices.tiers:
        found = [_named(tiers, name) for name in choices.tiers]
    else:
        ours, theirs = choices.languages or ("", "")
        source = _likely_source(tiers, ours)
        found = [source, source and _likely_target(tiers, source, theirs)]
    chosen = [tier for tier in found if tier] if found[0] is not found[1] else []
    names = tuple(tier.name for tier in chosen) if len(chosen) == 2 else ()
    samples = {tier.name: tidy(tier.texts[0][:200]) for tier in tiers}
    tell(Layout(tiers=tuple(samples), chosen_tiers=names, tier_samples=samples))
    if names:
        return chosen
    listed = _listed(samples)
    if choices.tiers and None in found:
        cause = f"has no text in a tier “{choices.tiers[found.index(None)]}”"
    elif choices.tiers:
        cause = "can't be read with one tier as both source and target"
    elif len(tiers) == 1:
        raise WordweftError(f"{file.path} has no translation: its only tier with text is {listed}.")
    else:
        cause = "has no tiers that are clearly a text and its translation"
    raise ChoiceError(f"{file.path} {cause}; choose two of {listed}.", "tiers")


def _named(tiers: Sequence[Tier], name: str) -> Tier | None:
    """By its name, by the start of its name, or by its language."""
    wanted = name.strip().removeprefix("\\").removesuffix("@")
    whole = [tier for tier in tiers if tier.name == wanted]
    whole += [tier for tier in tiers if tier.name.casefold() == wanted.casefold()]
    started = [tier for tier in tiers if tier.name.casefold().startswith(f"{wanted.casefold()}-")]
    if whole or started:
        return whole[0] if whole else _fullest(started)
    return _fullest(t for t in tiers if t.declared == wanted != "") or _in_language(tiers, wanted)


def _likely_source(tiers: Sequence[Tier], language: str) -> Tier | None:
    unknown = _having(tiers, TierRole.UNKNOWN)
    # A translation is more often named after its language than a text is.
    unnamed = [tier for tier in unknown if not tier.language]
    return (
        _in_language(tiers, language)
        or _fullest(_having(tiers, TierRole.TEXT), lambda tier: tier.name.lower() == "tx")
        or next((t for t in unnamed if 4 * len(t.texts) >= len(unknown[-1].texts)), None)
        or _fullest(_having(tiers, TierRole.WORDS))
        or _fullest(unknown, lambda tier: tier.language != "en")
    )


def _likely_target(tiers: Sequence[Tier], source: Tier, language: str) -> Tier | None:
    def is_english(tier: Tier) -> bool:
        return tier.language == "en" or tier.name.lower() in ("ft", "fe", "fte")

    tiers = [tier for tier in tiers if tier is not source]
    translations = _having(tiers, TierRole.TRANSLATION)
    others = _having(tiers, TierRole.UNKNOWN, TierRole.TEXT)
    unlike = [tier for tier in _having(tiers, TierRole.UNKNOWN) if not tier.is_like(source)]
    return (
        _in_language(tiers, language)
        or _fullest([tier for tier in translations if "lit" not in tier.name.lower()], is_english)
        or _fullest(translations, is_english)
        or _fullest([t for t in others if t.language not in ("", source.language)], is_english)
        or _fullest(unlike[::-1])  # glosses come before a translation
    )


def _having(tiers: Sequence[Tier], *roles: TierRole) -> list[Tier]:
    worded = (tier for tier in tiers if tier.role in roles and any(map(str.isalpha, tier.sample)))
    return [tier for tier in worded if not tier.holds_ids]


def _in_language(tiers: Sequence[Tier], language: str) -> Tier | None:
    if not (code := language and languages.code(language)):
        return None
    whole = _having(tiers, TierRole.TEXT, TierRole.TRANSLATION, TierRole.UNKNOWN)
    return _fullest(tier for tier in whole if tier.language == code)


def _fullest(
    tiers: Iterable[Tier], is_usual: Callable[[Tier], bool] = lambda _: False
) -> Tier | None:
    """Of those with nearly as many texts as the fullest, a usual one or else the first."""
    tiers = list(tiers)
    most = max((len(tier.texts) for tier in tiers), default=0)
    full = [tier for tier in tiers if 5 * len(tier.texts) >= 4 * most]
    return max(full, key=is_usual, default=None)


def corpus(
    file: TextFile,
    format: str,
    utterances: Sequence[Utterance],
    chosen: Sequence[Tier],
    left_out: Collection[str],
    choices: Choices,
) -> RawCorpus:
    """`left_out` names the tiers that have text and were not used."""
    kept = [utterance for utterance in utterances if any(utterance.texts)]
    limits.check_count(file.path, len(kept), "sentences")
    for utterance in kept:
        if max(map(len, [*utterance.texts, "\n".join(utterance.notes)])) > limits.LONGEST_LINE:
            cause = f"a sentence or its notes pass the limit of {limits.LONGEST_LINE:,} characters"
            raise file.error(utterance.line, cause)
    rules = choices.words[::-1] if choices.swap_sides else choices.words
    strays: dict[int, list[GlossedWord]] = {}
    sources, targets = (_sentences(kept, side, rules[side], strays) for side in (0, 1))
    rows = [
        RawPair(each.line, source, target, None, each.label, each.paragraph, _remark(each, lost))
        for n, (each, source, target) in enumerate(zip(kept, sources, targets, strict=True))
        for lost in [strays.get(n, [])]
    ]
    notes = [file.note(f"read as {format}, from the tier {chosen[0].name} to {chosen[1].name}")]
    if left_out:
        notes.append(file.note(f"these tiers were left out: {_listed(left_out)}"))
    empty = [each.line for each in utterances if each.notes and not any(each.texts)]
    notes += file.note_on(empty, "an entry has no text in the two tiers, and was left out")
    finding = "an analysed word is not in its sentence, so its analysis is in the pair's note"
    notes += file.note_on([kept[n].line for n in sorted(strays)], finding)
    return RawCorpus(rows, languages=(chosen[0].language, chosen[1].language), notes=tuple(notes))


def _sentences(
    utterances: Sequence[Utterance],
    side: int,
    rules: WordRules,
    strays: dict[int, list[GlossedWord]],
) -> Sequence[str | Sentence]:
    """Adds to `strays` the analysed words that it can't place."""
    if not any(utterance.words[side] for utterance in utterances):
        return [utterance.texts[side] for utterance in utterances]
    made = []
    for n, utterance in enumerate(utterances):
        sentence, lost = interlinear.sentence(utterance.texts[side], utterance.words[side], rules)
        made.append(sentence)
        if lost:
            strays.setdefault(n, []).extend(lost)
    given = [tag for each in made[:2000] if each.tags for tag in each.tags.values if tag]
    if not (tagset := given and tagged.tagset(given)):
        return made
    return [replace(each, tags=each.tags and replace(each.tags, tagset=tagset)) for each in made]


def _remark(utterance: Utterance, strays: Sequence[GlossedWord]) -> Remark:
    lines = [
        " ".join(
            filter(None, (f"{word.form}:", segmented(word.analysis), word.full_gloss, word.tag))
        )
        for word in strays
    ]
    return Remark("\n".join([*utterance.notes, *lines]))


def _listed(names: Collection[str]) -> str:
    more = f" and {len(names) - _MOST_LISTED:,} more" if len(names) > _MOST_LISTED else ""
    return ", ".join(list(names)[:_MOST_LISTED]) + more
