"""Two people who edit, mend, send, merge, adjudicate and undo in any order, beside a model.

In the model every word has an identity of its own, however it is spelled and wherever it moves,
and a link joins two identities. The sentences repeat their words, to mislead a search by text.
"""

import copy
import random
import re
from dataclasses import dataclass, field
from itertools import count

import pytest

from wordweft import Alignment, Corpus, Pair
from wordweft.edits import SetWork, Work
from wordweft.links import Side
from wordweft.operations import adjudication, changes, mend, merge
from wordweft.operations.adjudication import Ruling
from wordweft.operations.send import CopyChoices, save_copy
from wordweft.project.project import Project

TEXT = [("the cat the cat", "oka oka pilli"), ("the cat", "oka pilli"), ("a dog ran", "oka kukka")]


@dataclass
class Model:
    pairs: list  # for each pair, for each side, the identities of its words
    links: dict = field(default_factory=dict)  # for each author, a set of links

    def can_hold(self, link):
        return any(link[0] in source and link[1] in target for source, target in self.pairs)


class Person:
    def __init__(self, name, path, model):
        self.name, self.project, self.model, self.earlier = name, Project.open(path), model, []

    def does(self, operation, *arguments, **options):
        before = copy.deepcopy(self.model)
        if operation(self.project, *arguments, **options):
            self.earlier.append(before)

    def layer(self, name):
        return next((x for x in self.project.layers.annotations if x.name == name), None)

    def stored(self, layer):
        works = self.project.layers.all_works(layer.id) if layer else {}
        return {
            (source[i], target[j])
            for entry, (source, target) in zip(self.project.pairs, self.model.pairs, strict=True)
            if entry.id in works
            for i, j in works[entry.id].alignment.links
        }


class World:
    def __init__(self, folder, seed):
        self.folder, self.random, self.numbers = folder, random.Random(seed), count()
        pairs = tuple(Pair.tokenized(*sides) for sides in TEXT)
        with Project.create(folder / "a.weft", Corpus.of(pairs)) as project:
            project.database.run("UPDATE layers SET name = 'A'")
        words = [[[next(self.numbers) for _ in side.split()] for side in row] for row in TEXT]
        self.a, self.b = Person("A", folder / "a.weft", Model(words, {"A": set()})), None
        self.send(self.a)

    def send(self, _):
        if self.b:
            self.b.project.close()
        path = self.folder / f"b{next(self.numbers)}.weft"
        save_copy(self.a.project.path, path, CopyChoices("B"))
        self.b = Person("B", path, copy.deepcopy(self.a.model))
        self.b.model.links.setdefault("B", set())

    def pick(self, person):
        entry = person.project.pairs[self.random.randrange(len(person.model.pairs))]
        return entry, person.model.pairs[entry.position]

    def edit(self, person):
        entry, (source, target) = self.pick(person)
        if source and target:
            i, j = self.random.randrange(len(source)), self.random.randrange(len(target))
            layer = person.project.own.id
            before = person.project.layers.work(layer, entry.id)
            links = (before.alignment if before else Alignment()).toggled([(i, j)])
            after = Work(links, done=self.random.random() < 0.9)
            person.does(changes.apply, "Link", SetWork(layer, entry.id, before, after))
            person.model.links[person.name] ^= {(source[i], target[j])}

    def mend(self, person):
        (entry, sides), project = self.pick(person), person.project
        side, at = self.random.choice(list(Side)), entry.position
        pairs = copy.deepcopy(person.model.pairs)
        kind = self.random.choice(["typo", "delete", "insert", "split", "join", "shift"])
        if kind in ("typo", "delete", "insert") and len(sides[side]) > 1:
            word = self.random.randrange(len(sides[side]))
            old, new = entry.pair.side(side).tokens[word], next(self.numbers)
            text = {"typo": old[1:] + "x", "delete": "", "insert": f"{old} {new}"}[kind]
            same = [sides[side][word]]
            words = {"typo": same, "delete": [], "insert": [*same, new]}[kind]
            plan, pairs[at][side][word : word + 1] = mend.retype(entry, side, word, text), words
        elif kind == "split" and min(map(len, sides)) > 1:
            i, j = (self.random.randrange(1, len(words)) for words in sides)
            plan = mend.split(entry, (i, j))
            pairs[at : at + 1] = [sides[0][:i], sides[1][:j]], [sides[0][i:], sides[1][j:]]
        elif kind == "join" and at + 1 < len(pairs):
            plan = mend.join(project, entry)
            pairs[at : at + 2] = [[a + b for a, b in zip(*pairs[at : at + 2], strict=True)]]
        elif kind == "shift" and sides[side]:
            plan = mend.shift(project, at, side)
            columns = [[pair[s] for pair in pairs[at : plan.positions.stop]] for s in Side]
            columns[side].insert(0, [])
            columns[side.other].append([])
            pairs[at : plan.positions.stop] = [[*r] for r in zip(*columns, strict=True) if any(r)]
        else:
            return
        foretold = {loss.annotation: loss for loss in mend.losses(project, plan)}
        before = {layer: person.stored(layer) for layer in project.layers.annotations}
        done_words = {layer.id: self.done_words(person, layer) for layer in before}
        person.does(mend.carry_out, plan)
        person.model.pairs = pairs
        for links in person.model.links.values():
            links.intersection_update(list(filter(person.model.can_hold, links)))
        for layer, links in before.items():
            loss, now_done = foretold.get(layer.name), self.done_words(person, layer)
            if not layer.sources:  # an adjudication also drops the drafts of reopened pairs
                assert len(links - person.stored(layer)) == (loss.links if loss else 0)
            assert now_done <= done_words[layer.id], "a mend has promoted a pair"
            remaining = {word for pair in pairs for words in pair for word in words}
            assert bool(done_words[layer.id] & remaining - now_done) == bool(loss and loss.done)

    def done_words(self, person, layer):
        done = person.project.layers.done_pairs(layer.id)
        both = zip(person.project.pairs.ids(), person.model.pairs, strict=True)
        return {word for pair, sides in both if pair in done for words in sides for word in words}

    def merge(self, person):
        other = self.b if person is self.a else self.a
        plan = merge.plan(person.project.path, other.project.path)
        offers = [offer for offer in plan.usual_offers if offer.name == other.name]
        carried, lost = self.foreseen(person, other)
        texts = " ".join(conflict.text for conflict in plan.conflicts(offers))
        assert sum(map(int, re.findall(r"has (\d+) links? that no pair", texts))) == lost
        assert not plan.added
        person.does(merge.carry_out, plan, offers)
        person.model.links[other.name] = carried

    def foreseen(self, person, other):
        """A side that reads the same in both copies, and has a word in common, is the same."""
        carried, lost = set(), 0
        for theirs, their_words in zip(other.project.pairs, other.model.pairs, strict=True):
            ways, twins = [], []
            for ours, our_words in zip(person.project.pairs, person.model.pairs, strict=True):
                way = []
                for side, a, b in zip(Side, their_words, our_words, strict=True):
                    same = {*a} & {*b} and theirs.pair.words[side] == ours.pair.words[side]
                    way.append(dict(zip(a, b, strict=True) if same else zip(b, b, strict=True)))
                ways.append(way)
                if theirs.pair.words == ours.pair.words and all(
                    {*a} & {*b} for a, b in zip(their_words, our_words, strict=True)
                ):
                    twins.append(way)
            for i, j in other.model.links[other.name]:
                if i in their_words[0]:
                    found = {(s[i], t[j]) for s, t in twins[:1] or ways if i in s and j in t}
                    carried, lost = carried | found, lost + (not found)
        return carried, lost

    def adjudicate(self, _):
        person = self.a
        if colleague := person.layer("B"):
            by_rule = self.random.random() < 0.3
            person.does(adjudication.adjudicate, person.project.own, colleague, by_rule=by_rule)
            layer = adjudication.layer_of(person.project, person.project.own, colleague)
            for pair in adjudication.queue(person.project, layer):
                for _ in range(self.random.randrange(4)):
                    ruling = self.random.choice(list(Ruling))
                    person.does(adjudication.decide, layer.id, pair, ruling)

    def undo(self, person):
        assert bool(changes.undo(person.project)) == bool(person.earlier)
        if person.earlier:
            person.model = person.earlier.pop()

    def check(self, person):
        project = person.project
        assert {x.name for x in project.layers.annotations} <= {"A", "B", "Adjudicated"}
        for author in "AB":
            assert person.stored(person.layer(author)) == person.model.links.get(author, set())
        if gold := person.layer("Adjudicated"):
            layers = [gold, person.layer("A"), person.layer("B")]
            for _, (verdict, a, b) in project.scan(layers, suggestions=False):
                if verdict:
                    assert a
                    assert b
                    assert a.sure & b.sure <= verdict.sure
                    assert verdict.links <= a.links | b.links


@pytest.mark.parametrize("seed", [*range(30), 108])
def test_no_link_is_lost_unreported_or_invented_or_given_to_another_author(tmp_path, seed):
    world = World(tmp_path, seed)
    steps = [world.edit, world.mend, world.merge, world.adjudicate, world.undo, world.send]
    for step in world.random.choices(steps, weights=[14, 5, 6, 3, 3, 1], k=60):
        step(world.random.choice([world.a, world.b]))
        world.check(world.a)
        world.check(world.b)
    world.a.project.close()
    world.b.project.close()
