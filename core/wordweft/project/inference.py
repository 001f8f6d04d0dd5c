"""Working out what format 2 did not record: how pairs were mended, and who decided a verdict."""

from dataclasses import replace

from rapidfuzz.distance import Postfix, Prefix

from wordweft.corpus import Sentence
from wordweft.edits import Basis, Work
from wordweft.links import Alignment, Side
from wordweft.project import codec, edit_codec
from wordweft.project.database import Database
from wordweft.project.layers import Layers
from wordweft.project.pairs import Pairs
from wordweft.scoring import verdicts
from wordweft.text.traces import Trace, compared, kept

_DRAFTED, _SETTLED = "Start adjudicating", "Settle by rule"


def fill_in(database: Database) -> None:
    with database.transaction():
        _infer_traces(database)
        adjudications = "FROM settings WHERE key GLOB 'adjudicated *'"
        for key, layer in database.run(f"SELECT key, value {adjudications}"):
            first, second = map(int, key.split()[1:])
            sql = "UPDATE layers SET (first, second) = (?, ?) WHERE id = ?"
            database.run(sql, first, second, layer)
            _infer_bases(database, layer, first, second)
        database.run(f"DELETE {adjudications}")


def _infer_traces(database: Database) -> None:
    pairs = Pairs(database)
    parents = pairs.parents()
    for pair, ids in parents.items():
        child, *old = (pairs.with_id(each).pair for each in (pair, *ids))
        sides: list[list[Trace]] = []
        for side in Side:
            new, given = child.side(side), [parent.side(side) for parent in old]
            if len(given) == 1:  # the halves of a split pair have consecutive ids
                halves = parents.get(pair + 1) == ids, parents.get(pair - 1) == ids
                sides.append([_from_one(given[0], new, *halves)])
            elif child.shape == tuple(map(sum, zip(old[0].shape, old[1].shape, strict=True))):
                first, second = (len(sentence.text) for sentence in given)
                sides.append([kept(0, first, 0), kept(0, second, len(new.text) - second)])
            else:  # a shift names the parent of its source first
                sides.append([kept(0, len(new.text), 0) if n == side else () for n in Side])
        traces = codec.dump_traces(list(zip(*sides, strict=True)))
        database.run("UPDATE pairs SET traces = ? WHERE id = ?", traces, pair)


def _from_one(old: Sentence, new: Sentence, first_half: bool, second_half: bool) -> Trace:
    if first_half or second_half:
        at = old.text.find(new.text) if first_half else old.text.rfind(new.text)
        return kept(at, at + len(new.text), 0) if new.text else ()
    # Only one word was edited, so the words before it and after it are the same.
    start = old.text[: Prefix.similarity(old.text, new.text)].rfind(" ") + 1
    end = old.text[::-1][: Postfix.similarity(old.text[start:], new.text[start:])].rfind(" ") + 1
    old_end, new_end = len(old.text) - end, len(new.text) - end
    inside = compared(old.text[start:old_end], new.text[start:new_end], start, start)
    return kept(0, start, 0) + inside + kept(old_end, len(old.text), new_end)


def _infer_bases(database: Database, layer: int, first: int, second: int) -> None:
    """By the log. A verdict that has been mended since gets none, and counts as a person's."""
    drafts: dict[int, Alignment] = {}
    by_rule: dict[int, bool] = {}
    for label, edits in database.run(
        "SELECT label, edits FROM gestures WHERE state = 'applied' AND instr(edits, ?) ORDER BY id",
        str(layer),
    ):
        for edit in edit_codec.load_gesture(label, edits).work:
            if edit.layer == layer and edit.after:
                if label in (_DRAFTED, _SETTLED) and not edit.before:
                    drafts[edit.pair] = edit.after.alignment
                by_rule[edit.pair] = label == _SETTLED
    layers = Layers(database)
    held, ours, theirs = (layers.works(each, drafts) for each in (layer, first, second))
    for pair, work in held.items():
        draft, a, b = drafts[pair], ours.get(pair), theirs.get(pair)
        if not (a and b and verdicts.compromise(a.alignment, b.alignment) == draft):
            a = b = Work(draft, done=True)  # what they had then is only known by its compromise
        disputed = Alignment(verdicts.differences(a.alignment, b.alignment), cuts=draft.cuts)
        basis = Basis(a, b, disputed, by_rule[pair])
        layers.store(layer, {pair: replace(work, basis=basis)})
