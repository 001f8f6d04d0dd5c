import platform
import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

import wordweft
from wordweft import Corpus, Pair, WordweftError
from wordweft.aligners import catalogue
from wordweft.errors import UnreadableScriptError
from wordweft.operations import mend, runs
from wordweft.project.project import Project, Scope
from wordweft.text import mends

PAIRS = tuple(Pair.tokenized(f"house {n} is red", f"ఇల్లు {n} ఎర్రది") for n in range(12))


@pytest.fixture
def project(tmp_path):
    with Project.create(tmp_path / "a.weft", Corpus(PAIRS, (None,) * len(PAIRS))) as made:
        yield made


@pytest.fixture
def add(project, tiny_model):
    def add_run(aligner="simalign-argmax", model=tiny_model):
        return runs.add_run(project, catalogue.aligner(aligner, model=model, exact=True))

    return add_run


def reports(project, run_ids, focus=0):
    found = []
    runs.fill(project.path, run_ids, found.append, lambda: focus)
    return found


def batches(project, run_ids, focus=0):
    return [x for x in reports(project, run_ids, focus) if isinstance(x, runs.ResultBatch)]


def results(project, run_ids, focus=0):
    return [result for batch in batches(project, run_ids, focus) for result in batch.results]


def positions(project, found):
    return [project.pairs.with_id(result.pair).position for result in found]


def sql(project, statement):
    with closing(sqlite3.connect(project.path)) as connection, connection:
        return connection.execute(statement).fetchall()


def test_a_filled_run_has_the_links_that_the_api_gives(project, add, tiny_model):
    project.results.store(results(project, [run := add("awesome")]))
    stored = [links for _, links in project.export(project.layers.get(run), Scope.DONE)]
    assert stored == wordweft.align(PAIRS, "awesome", model=tiny_model, exact=True)


def test_the_pair_on_screen_is_reported_first_and_alone(project, add):
    first, progress, *rest = reports(project, [add()], focus=9)
    assert (positions(project, first.results), progress.done, progress.total) == ([9], 1, 12)
    later = [result for batch in rest[::2] for result in batch.results]
    assert positions(project, later) == [10, 11, *range(9)]
    assert rest[-1].done == 12


def test_a_stopped_run_keeps_what_it_has_and_goes_on_with_the_rest(project, add):
    def store_and_stop(batch):
        project.results.store(batch.results)
        raise KeyboardInterrupt

    stopped = add()
    with suppress(KeyboardInterrupt):
        runs.fill(project.path, [stopped], store_and_stop, lambda: 3)
    found = results(project, [stopped, new := add("awesome")])
    assert positions(project, [r for r in found if r.run == stopped]) == [0, 1, 2, *range(4, 12)]
    project.results.store(found)
    assert [run.aligned for run in project.layers.runs] == [12, 12]
    assert batches(project, [stopped, new]) == []


def test_only_the_first_run_suggests_links(project):
    own, hmm = project.own.id, catalogue.aligner("hmm")
    first = runs.start(project, [hmm, hmm])
    ids = [run.id for run in project.layers.runs]
    assert (first.first_layer, first.whole_layers, project.own.base) == (own, {own, *ids}, ids[0])
    later = runs.start(project, [hmm], running=ids)
    assert (later.first_layer, project.own.base) == (project.layers.runs[-1].id, ids[0])
    runs.start(project, [hmm])  # the others were stopped before they had any result
    assert project.own.base == project.layers.runs[-1].id


def test_a_mend_that_takes_a_runs_only_result_is_aligned_again(project, add):
    runs.store(project, batches(project, [run := add()])[0])
    changes = mend.carry_out(project, mend.join(project, project.pairs[0]))
    assert runs.to_align_again(project, changes) == [(project.layers.get(run), [*changes.pairs])]


def test_runs_with_the_same_scores_store_one_heatmap(project, add):
    ids = [add(name) for name in ("simalign-argmax", "simalign-itermax", "simalign-match")]
    project.results.store(results(project, [*ids, add("awesome")]))
    assert sql(project, "SELECT count(*) FROM heatmaps") == [(2 * len(PAIRS),)]


def test_a_run_does_not_go_on_with_other_weights(project, add, tiny_model, tiny_labse, tmp_path):
    folder = shutil.copytree(tiny_model, tmp_path / "model")
    run = add(model=folder)
    shutil.copytree(tiny_labse, folder, dirs_exist_ok=True)
    with pytest.raises(WordweftError, match="“SimAlign Argmax, model” was made with another"):
        batches(project, [run])


def test_a_script_that_the_model_cant_read_stops_the_run_before_any_result(tmp_path, tiny_model):
    corpus = Corpus((Pair.tokenized("বাড়ি", "ମୋ ଘର"),), (None,))
    with Project.create(tmp_path / "a.weft", corpus) as project:
        run = runs.add_run(project, catalogue.aligner("awesome", model=tiny_model))
        with pytest.raises(UnreadableScriptError, match="can't read Odia script") as caught:
            runs.fill(project.path, [run], pytest.fail)
    assert caught.value.alternative == "labse"


@pytest.mark.parametrize("aligner", ["simalign-argmax", "ibm1"])
def test_a_run_goes_on_while_pairs_are_mended_and_leaves_only_those(project, add, aligner):
    def store_and_join(news):
        if isinstance(news, runs.ResultBatch):
            runs.store(project, news)
        if len(project.pairs) == len(PAIRS):
            old = [project.pairs[5], project.pairs[6]]
            joined = mends.joined(*(entry.pair for entry in old))
            mend.carry_out(project, mend.Mend("Join", old, [joined]))

    run = add(aligner) if aligner != "ibm1" else runs.add_run(project, catalogue.aligner(aligner))
    runs.fill(project.path, [run], store_and_join)
    assert list(project.results.pending(project.layers.get(run))) == [5]


def test_an_eflomal_run_records_its_system_and_goes_on_with_another(project, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    run = project.layers.get(runs.add_run(project, catalogue.aligner("eflomal")))
    assert run.model_revision == "thot-3.5.4-windows"
    monkeypatch.setattr(platform, "system", lambda: "Darwin")
    assert runs.checked_aligner(project, run).id == "eflomal"
