"""A person's corrections to one pair: its links, its tags and glosses, and remarks on it."""

from collections.abc import Collection
from dataclasses import replace

from wordweft.aligners.catalogue import learns
from wordweft.corpus import Remark, Tags
from wordweft.edits import Decisions, SetRemark, SetTags, SetWork, Work
from wordweft.errors import RefusedError
from wordweft.links import Alignment, Side, Token
from wordweft.operations.changes import Changes, apply
from wordweft.predictions import Prediction
from wordweft.project.layers import Annotation, Layer
from wordweft.project.pairs import Entry
from wordweft.project.project import Project
from wordweft.scoring.review import LinkReview, for_parts
from wordweft.text.layered_tags import GLOSS, PERSON


def starting_work(project: Project, layer: Layer, pair: int) -> Work:
    """The work on a pair or, if it is untouched, the suggestions and the run that made them."""
    if work := project.layers.work(layer.id, pair):
        return work
    links, run = project.layers.alignment(layer, pair), project.layers.run_behind(layer)
    return Work(links, origin=run.id) if run and links and links.links else Work(Alignment())


def work_to_edit(project: Project, layer: Layer, pair: int) -> Work:
    """As `starting_work`. Of an untouched pair, it knows that no link is the person's yet."""
    work = starting_work(project, layer, pair)
    untouched = work.origin and not project.layers.work(layer.id, pair)
    return replace(work, decisions=Decisions()) if untouched else work


def set_links(
    project: Project,
    layer: Layer,
    pair: int,
    label: str,
    links: Alignment,
    words: Collection[Token] = (),
) -> Changes:
    """Accepts all the links of `words` too. In the same step, the open suggestions follow."""
    work = work_to_edit(project, layer, pair)
    after = replace(work, alignment=links, decisions=None)  # which would count other morphemes
    if links.cuts == work.alignment.cuts:
        if links == work.alignment and not words:
            return Changes()
        review = _review(project, layer, pair, work).corrected(links, words)
        after = replace(work, alignment=review.alignment, decisions=review.decisions)
    return Changes() if after == work else _set_work(project, layer, pair, label, after)


def _review(project: Project, layer: Layer, pair: int, work: Work) -> LinkReview:
    run, links = project.layers.run_behind(layer), work.alignment
    shape = project.pairs.with_id(pair).pair.cut(links.cuts).shape
    if run and (found := project.layers.prediction(run.id, pair, heatmap=True)):
        scored = for_parts(found, links, shape), run.threshold, learns(run.aligner)
        return LinkReview(shape, links, *scored, work.decisions)
    return LinkReview(shape, links, Prediction(), 0, False, work.decisions)


def mark_done(project: Project, layer: Layer, entry: Entry) -> Changes:
    """One Enter too many must not put an empty pair into the gold."""
    blank = project.layers.alignment(layer, entry.id) is None
    if isinstance(layer, Annotation) and blank and all(entry.pair.shape):
        raise RefusedError("No links yet. If this pair has none, mark a word as unaligned.")
    work = replace(starting_work(project, layer, entry.id), done=True, decisions=None)
    return _set_work(project, layer, entry.id, "Mark done", work)


def mark_not_done(project: Project, layer: Layer, pair: int) -> Changes:
    work = replace(starting_work(project, layer, pair), done=False)
    return _set_work(project, layer, pair, "Mark not done", work)


def reset(project: Project, layer: Layer, pair: int) -> Changes:
    """Makes the pair untouched again, so that it shows the suggestions."""
    return _set_work(project, layer, pair, "Reset pair", None)


def take_over(project: Project, layer: Layer, pair: int, source: Layer) -> Changes:
    """Gives the annotation all of another layer's links for the pair, to be reviewed."""
    taken = starting_work(project, source, pair)
    work = Work(taken.alignment, origin=taken.origin)
    return _set_work(project, layer, pair, f"Take from “{source.name}”", work)


def set_tag(
    project: Project, entry: Entry, side: Side, words: Collection[int], tag: str
) -> Changes:
    """An empty tag goes back to the tagger's."""
    return apply(
        project, "Set tag", labels_edit(project, entry, side, PERSON, dict.fromkeys(words, tag))
    )


def set_gloss(project: Project, entry: Entry, links: Alignment, token: Token, text: str) -> Changes:
    """A morpheme's gloss is its part of the word's, between hyphens. `links` has the cuts."""
    word, old = links.word(token), entry.pair.cut(links.cuts).side(token.side).glosses
    places = links.places(token.side, word)
    text = text.strip() if token.place == places[-1] else text.strip().replace("-", ".")
    parts = [text if n == token.place else old[n] if old else "" for n in places]
    gloss = "-".join(parts) if any(parts) else ""
    return apply(project, "Gloss", labels_edit(project, entry, token.side, GLOSS, {word: gloss}))


def set_note(project: Project, pair: int, text: str) -> Changes:
    before = project.pairs.with_id(pair).pair.remark
    return _set_remark(project, "Note", pair, before, replace(before, note=text))


def toggle_flag(project: Project, pair: int) -> Changes:
    before = project.pairs.with_id(pair).pair.remark
    after = replace(before, flagged=not before.flagged)
    return _set_remark(project, "Flag" if after.flagged else "Unflag", pair, before, after)


def toggle_excluded(project: Project, pair: int) -> Changes:
    before = project.pairs.with_id(pair).pair.remark
    after = replace(before, excluded=not before.excluded)
    return _set_remark(project, "Exclude" if after.excluded else "Include", pair, before, after)


def work_edit(project: Project, layer: Layer, pair: int, work: Work | None) -> SetWork:
    if not isinstance(layer, Annotation):
        raise RefusedError("A run can't be edited. Choose “Correct this run” to start from it.")
    return SetWork(layer.id, pair, project.layers.work(layer.id, pair), work)


def labels_edit(
    project: Project, entry: Entry, side: Side, origin: str, given: dict[int, str]
) -> SetTags:
    """Gives some words, by their places, a tag or a gloss."""
    before = project.pairs.own_tags(entry.id, side, origin)
    old = before.values if before else ("",) * entry.pair.shape[side]
    values = tuple(given.get(word, value) for word, value in enumerate(old))
    return SetTags(entry.id, side, before, Tags(values, "", origin) if any(values) else None)


def _set_work(project: Project, layer: Layer, pair: int, label: str, work: Work | None) -> Changes:
    return apply(project, label, work_edit(project, layer, pair, work))


def _set_remark(project: Project, label: str, pair: int, before: Remark, after: Remark) -> Changes:
    return apply(project, label, SetRemark(pair, before, after))
