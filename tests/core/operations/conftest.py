import pytest

from wordweft import Alignment, Corpus, Pair
from wordweft.edits import SetWork, Work
from wordweft.operations import adjudication, changes, merge
from wordweft.operations.send import CopyChoices, save_copy
from wordweft.project.project import Project

TEXT = [("the cat saw the cat", "pilli pilli chusindi"), ("a dog", "oka kukka"), ("rain", "vana")]


class Copy:
    """One person's project, worked on in short words."""

    def __init__(self, project):
        self.project = project

    def link(self, position, links, *, done=True, layer=None, origin=None):
        layer = self.project.layers.named(layer).id if layer else self.project.own.id
        pair = self.project.pairs[position].id
        sure = frozenset(tuple(map(int, link.split("-"))) for link in links.split())
        before, after = self.project.layers.work(layer, pair), Work(Alignment(sure), done, origin)
        return changes.apply(self.project, "Link", SetWork(layer, pair, before, after))

    def merge(self, other):
        plan = merge.plan(self.project.path, other.project.path)
        found = plan.conflicts(plan.usual_offers)
        self.conflicts = [(conflict.entry.position, conflict.text) for conflict in found]
        return merge.carry_out(self.project, plan, plan.usual_offers)

    def adjudicate(self, **options):
        annotators = self.project.own, self.project.layers.named("B")
        return adjudication.adjudicate(self.project, *annotators, **options)

    def decide(self, position, *rulings):
        layer, pair = self.project.layers.named("Adjudicated"), self.project.pairs[position]
        for ruling in rulings:
            adjudication.decide(self.project, layer.id, pair.id, ruling)

    @property
    def names(self):
        return [layer.name for layer in self.project.layers.annotations]

    def shown(self, name):
        """By position; a pair that is not done is in brackets."""
        found = {}
        for pair, work in self.project.layers.all_works(self.project.layers.named(name).id).items():
            links = work.alignment
            text = " ".join(
                f"{i}{'-?'[(i, j) in links.possible]}{j}" for i, j in sorted(links.links)
            )
            found[self.project.pairs.with_id(pair).position] = text if work.done else f"({text})"
        return found


@pytest.fixture
def a(tmp_path):
    pairs = [Pair.tokenized(*sides) for sides in TEXT]
    with Project.create(tmp_path / "a.weft", Corpus.of(pairs)) as project:
        yield Copy(project)


@pytest.fixture
def copy_of(tmp_path):
    opened = []

    def make(original, annotator="", **options):
        path = tmp_path / f"copy {len(opened)}.weft"
        save_copy(original.project.path, path, CopyChoices(annotator, **options))
        opened.append(Project.open(path))
        return Copy(opened[-1])

    yield make
    for project in opened:
        project.close()


@pytest.fixture
def b(a, copy_of):
    return copy_of(a, "B")
