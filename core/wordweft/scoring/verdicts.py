"""The rule that joins two annotators' work on a pair with what a person has decided about it.

Whatever nobody decided follows the two annotators. A decision stands for as long as the two say
about its link what they said when it was made.
"""

from dataclasses import replace

from wordweft.edits import Basis, Work
from wordweft.links import Alignment, Link, ends


def differences(first: Alignment, second: Alignment) -> frozenset[Link]:
    """The links that only one has, or that only one is sure of, cut wherever either is."""
    a, b = _cut_alike(first, second)
    return (a.links ^ b.links) | (a.sure ^ b.sure)


def compromise(first: Alignment, second: Alignment) -> Alignment:
    """Sure where both are sure, and possible where either has a link."""
    a, b = _cut_alike(first, second)
    sure = a.sure & b.sure
    return Alignment(sure, (a.links | b.links) - sure, a.unaligned & b.unaligned, a.cuts)


def undecided(verdict: Work | None) -> list[Link]:
    """The disputed links that wait for a person. Until then they are possible links."""
    if not verdict or verdict.done or not verdict.basis:
        return []
    waiting = verdict.basis.waiting.recut(verdict.alignment.cuts)
    return sorted(waiting.links & verdict.alignment.possible)


def ruled(verdict: Work, links: Alignment, decided: list[Link]) -> Work:
    """The verdict with these links, once a person has decided some of those that waited."""
    if verdict.done or not verdict.basis:
        return verdict
    left = frozenset(undecided(verdict)).difference(decided)
    basis = replace(verdict.basis, waiting=Alignment(left, cuts=links.cuts), by_rule=False)
    return Work(links, not left, verdict.origin, basis)


def has_decisions(verdict: Work) -> bool:
    """Whether it holds anything that the two annotators' work alone would not give."""
    if not (basis := verdict.basis):
        return True
    own, rule = verdict.alignment, compromise(*basis.claims)
    if (own.cuts, own.unaligned) != (rule.cuts, rule.unaligned):
        return True
    return bool(_decided(own, *basis.claims, verdict.waiting))


def is_reopened(before: Work | None, after: Work | None) -> bool:
    """Whether following the annotators has undone something that a person had settled."""
    if not (before and after and after.basis) or after.done or not has_decisions(before):
        return False
    if before.done or not before.basis:
        return before.done
    cuts, (a, b) = after.alignment.cuts, before.basis.claims
    decided = _decided(before.alignment.recut(cuts), a, b, before.waiting)
    return not decided.isdisjoint(undecided(after))


def followed(verdict: Work | None, first: Work | None, second: Work | None) -> Work | None:
    """The verdict, now that this is the two annotators' work on its pair."""
    basis = verdict.basis if verdict else None
    if not (first and first.done and second and second.done):
        if not verdict or not basis:
            return verdict
        if not has_decisions(verdict):
            return None
        basis = replace(basis, waiting=verdict.waiting, by_rule=False)
        return replace(verdict, done=False, basis=basis)
    first, second = replace(first, basis=None), replace(second, basis=None)
    if verdict and basis and (basis.first, basis.second) == (first, second):
        return verdict
    if verdict and has_decisions(verdict):
        return _rebased(verdict, first, second)
    return _drafted(first, second, by_rule=bool(verdict and _stands_by_rule(verdict)))


def decided_afresh(verdict: Work, first: Work | None, second: Work | None) -> Work:
    """For links that a person has put in the place of the whole verdict."""
    if not (first and first.done and second and second.done):
        return verdict
    basis = Basis(replace(first, basis=None), replace(second, basis=None), Alignment())
    return replace(verdict, basis=basis)


def _drafted(first: Work, second: Work, *, by_rule: bool) -> Work:
    links = compromise(first.alignment, second.alignment)
    disputed = differences(first.alignment, second.alignment)
    basis = Basis(first, second, Alignment(disputed, cuts=links.cuts), by_rule)
    return Work(links, by_rule or not disputed, first.origin or second.origin, basis)


def _rebased(verdict: Work, first: Work, second: Work) -> Work:
    nothing = Work(Alignment())
    old = verdict.basis or Basis(nothing, nothing, Alignment())
    works = verdict, old.first, old.second, first, second
    waiting, own, old_a, old_b, a, b = _cut_alike(verdict.waiting, *(w.alignment for w in works))
    old_rule, rule, disputed = compromise(old_a, old_b), compromise(a, b), differences(a, b)

    changed = differences(old_a, a) | differences(old_b, b)
    decided = _decided(own, old_a, old_b, waiting) if verdict.basis else changed
    reopened = decided & changed & (disputed | differences(own, rule))
    following = changed | (waiting.links & own.possible)

    marks = (own.unaligned - old_rule.unaligned) | rule.unaligned
    marks -= old_rule.unaligned - own.unaligned  # the person lifted these
    links = own.unlinked(following).linked(following & rule.possible, sure=False)
    links = links.linked(following & rule.sure)
    linked = {token for link in links.links for token in ends(link)}
    links = replace(links, unaligned=marks - linked)

    left = following & disputed
    by_rule = _stands_by_rule(verdict) and not reopened
    settled = not reopened and not left and (verdict.done or bool(undecided(verdict)))
    basis = Basis(first, second, Alignment(left, cuts=links.cuts), by_rule)
    return Work(links, by_rule or settled, first.origin or second.origin or verdict.origin, basis)


def _decided(own: Alignment, a: Alignment, b: Alignment, waiting: Alignment) -> frozenset[Link]:
    own, a, b, waiting = _cut_alike(own, a, b, waiting)
    ruled_on = differences(a, b) | differences(own, compromise(a, b))
    return ruled_on - (waiting.links & own.possible)


def _stands_by_rule(verdict: Work) -> bool:
    return verdict.done and verdict.basis is not None and verdict.basis.by_rule


def _cut_alike(*alignments: Alignment) -> list[Alignment]:
    cuts = {cut for alignment in alignments for cut in alignment.cuts}
    return [alignment.recut(cuts) for alignment in alignments]
