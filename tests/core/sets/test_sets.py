"""Making, linking, aligning and reading sets, by the API and by the command."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import wordweft
from wordweft import WordweftError
from wordweft.formats.sheets import write_table
from wordweft.operations import annotate
from wordweft.project.keeper import editing
from wordweft.project.project import Project
from wordweft.sets import making, members

HEADER = ["Verse", "English", "Telugu", "Tamil", "Odia"]
ROWS = [
    ["v1", "the red house", "ఎర్ర ఇల్లు", "சிவப்பு வீடு", "ଲାଲ ଘର"],
    ["v2", "a House", "ఒక ఇల్లు", "ஒரு வீடு", ""],
    ["v3", "a tree", "ఒక చెట్టు", "ஒரு மரம்", "ଏକ ଗଛ"],
]
LINKED = {
    "te": "the red house\tఎర్ర ఇల్లు\t1-0 2-1\na House\tఒక ఇల్లు\t0-0 1-1\na tree\tఒక చెట్టు\t0-0 1-1\n",
    "ta": "a tree\tஒரு மரம்\t1-1\nthe red house\tசிவப்பு வீடு\t1-0 2-1 2-0\n",
}


def texts(path):
    corpus = wordweft.read(path)
    return corpus.languages, [(x.label, x.source.text, x.target.text) for x in corpus.pairs]


@pytest.fixture
def linked(file):
    """A Telugu project, to which a Tamil one is linked that has fewer pairs, in another order."""
    for code, content in LINKED.items():
        Project.create(Path(f"{code}.weft"), wordweft.read(file(f"{code}.tsv", content))).close()
    wordweft.link_set("te.weft", "ta.weft")
    return "te.weft"


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
def test_a_table_makes_a_project_for_each_language(tmp_path, suffix):
    write_table(table := tmp_path / f"verses{suffix}", HEADER, ROWS)
    paths = wordweft.make_set(table)
    assert [path.name for path in paths] == [f"verses-{code}.weft" for code in ("te", "ta", "or")]
    for column, (path, code) in enumerate(zip(paths, ("te", "ta", "or"), strict=True), 2):
        assert texts(path) == (("en", code), [(row[0], row[1], row[column]) for row in ROWS])
        assert [state.counts.matched for state in wordweft.set_members(path)] == [3, 3]
    assert wordweft.make_set(table)[0].name == "verses-te-2.weft"


def test_columns_can_be_chosen_and_named(tmp_path, command):
    rows = [[*row, topic] for row, topic in zip(ROWS, ("home", "town", "wood"), strict=True)]
    write_table(table := tmp_path / "a.csv", [*HEADER, "Topic"], rows)
    outcome = command("sets", "make", table, "--source", "ta", "--languages", "C=Koya")
    assert [Path(line).stem for line in outcome.out.splitlines()] == ["a-en", "a-kff", "a-or"]
    assert texts(tmp_path / "a-kff.weft")[0] == ("ta", "kff")
    assert "“Topic” was left out" in outcome.err


def test_a_file_for_each_language_files_of_pairs_and_tmx_make_sets(file):
    names = [file(f"{n}.txt", "\n".join(row[n] for row in ROWS)) for n in (1, 2, 3)]
    pairs = [file(f"{code}.tsv", content) for code, content in LINKED.items()]
    unit = "".join(
        f'<tuv xml:lang="{code}"><seg>{text}</seg></tuv>'
        for code, text in zip(("en", "te", "ta"), ROWS[0][1:], strict=False)
    )
    tmx = file("m.tmx", f'<tmx><header srclang="en"/><body><tu>{unit}</tu></body></tmx>')
    for files in (names, pairs, [tmx]):
        row = wordweft.side_by_side(wordweft.make_set(*files)[0])[0]
        assert row.translations == {"Telugu": "ఎర్ర ఇల్లు", "Tamil": "சிவப்பு வீடு"}


def test_a_set_is_made_whole_or_not_at_all(file):
    names = [file("en.txt", "a\nb\n"), file("te.txt", "ఒక\nఇల్లు\n"), file("ta.txt", "ஒரு\n")]
    with pytest.raises(WordweftError, match=r"ta\.txt has 1"):
        wordweft.make_set(*names)
    assert not list(Path().glob("*.weft"))


@pytest.mark.parametrize("empty", [1, 4])
def test_a_column_without_text_is_refused(tmp_path, empty):
    write_table(tmp_path / "a.csv", HEADER, [[*r[:empty], "", *r[empty + 1 :]] for r in ROWS])
    with pytest.raises(WordweftError, match=f"{HEADER[empty]} holds no text"):
        wordweft.make_set(tmp_path / "a.csv")


def test_renderings_are_counted_where_a_member_has_the_pair(linked, command):
    table = wordweft.renderings(linked)
    assert table["HOUSE"] == {"Telugu": [("ఇల్లు", 2)], "Tamil": [("சிவப்பு வீடு", 1)]}
    assert table["a"] == {"Telugu": [("ఒక", 2)], "Tamil": [("", 1)]}
    assert command("sets", "renderings", linked, "--word", "tree").out.splitlines() == [
        "source\tlanguage\trendering\tcount\tpercent\tfirst_pair",
        "tree\tTelugu\tచెట్టు\t1\t100.0\t3",
        "tree\tTamil\tமரம்\t1\t100.0\t3",
    ]
    wide = command("sets", "renderings", linked, "--word", "a", "--wide").out
    assert wide.splitlines()[1] == "a\t2\tఒక 2\tNo link 1"
    assert command("sets", "pairs", linked, "--word", "house").out.splitlines() == [
        "pair\tsource\tTelugu\tTelugu rendering\tTamil\tTamil rendering",
        "1\tthe red house\tఎర్ర ఇల్లు\tఇల్లు\tசிவப்பு வீடு\tசிவப்பு வீடு",
        "2\ta House\tఒక ఇల్లు\tఇల్లు\t\t",
    ]


def test_a_pair_that_a_member_excludes_is_not_counted(linked):
    with editing(Path("ta.weft")) as project:  # as while it is open in another window
        annotate.toggle_excluded(project, project.pairs[0].id)
        assert wordweft.renderings(linked)["tree"]["Tamil"] == []


def test_other_tokens_give_the_same_table(linked, file):
    other = file("or.tsv", "the redhouse\tଲାଲ ଘର\t1-1\na tree\tଏକ ଗଛ\t0-0 1-1\n")
    Project.create(Path("or.weft"), wordweft.read(other)).close()
    wordweft.link_set(linked, "or.weft")
    table = wordweft.renderings(linked)
    assert [table[word]["Odia"] for word in ("the", "red", "tree")] == [
        [("", 1)],
        [("ଘର", 1)],
        [("ଗଛ", 1)],
    ]


def test_a_project_with_another_source_or_a_copy_is_refused(linked, file, command):
    Project.create(Path("x.weft"), wordweft.read(file("x.tsv", "ఒక చెట్టు\ta tree\n"))).close()
    assert "has none of the source sentences" in command("sets", "link", linked, "x.weft").err
    assert "or a copy" in command("sets", "link", linked, shutil.copy(linked, "c.weft")).err
    assert command("sets", "list", linked).out == "Tamil (ta.weft): 2 of 3 pairs matched.\n"
    assert command("sets", "unlink", linked, "tamil").code == 0
    assert "is in no set" in command("sets", "list", linked).err


def garble():
    with closing(sqlite3.connect("ta.weft")) as database, database:
        database.execute("UPDATE work SET alignment = '{\"sure\":[[90,90]]}'")


@pytest.mark.parametrize(
    ("harm", "said"),
    [
        (lambda: Path("ta.weft").unlink(), "ta.weft is missing"),
        (lambda: shutil.copy("te.weft", "ta.weft"), "replaced by another project"),
        (lambda: Path("ta.weft").write_text("Some text. " * 100), "ta.weft is damaged"),
        (lambda: Path("ta.weft").write_bytes(b""), "not a Wordweft project"),
        (lambda: Path("ta.weft").write_bytes(Path("ta.weft").read_bytes()[:9000]), "is damaged"),
        (garble, "ta.weft is damaged"),
    ],
)
def test_a_lost_member_is_reported_and_the_rest_is_counted(linked, harm, said):
    harm()
    table = wordweft.renderings(linked)
    assert table["tree"] == {"Telugu": [("చెట్టు", 1)]}
    assert said in table.notes[1]


def test_a_moved_member_is_found_by_its_id_unless_it_has_copies(linked):
    with Project.open(Path(linked)) as project:
        (member,) = members.others(project)
    Path("old").mkdir()
    moved = Path("ta.weft").rename("old/tamil.weft")
    assert members.look_for(member, Path()) == moved.resolve()
    shutil.copy(moved, "copy.weft")
    assert members.look_for(member, Path()) is None
    wordweft.link_set(linked, moved)
    assert [state.path for state in wordweft.set_members(linked)] == [moved.resolve()]


def test_the_folder_can_move_and_a_copy_names_no_path(linked, tmp_path, tmp_path_factory):
    moved = shutil.copytree(tmp_path, tmp_path_factory.mktemp("other") / "place")
    assert wordweft.set_members(moved / linked)[0].path == (moved / "ta.weft").resolve()
    assert tmp_path.name.encode() not in Path(linked).read_bytes()
    wordweft.send(linked, "copy.weft")
    assert b"ta.weft" not in Path("copy.weft").read_bytes()


@pytest.mark.parametrize("version", [1, 2, 3])
def test_a_member_of_an_older_format_is_read_and_left_as_it_is(file, tmp_path, version):
    released = Path(__file__).parents[1] / f"project/version-{version}.weft"
    old = Path(shutil.copy(released, "old.weft"))
    corpus = wordweft.read(old)
    Project.create(Path("new.weft"), corpus).close()
    (state,) = wordweft.link_set("new.weft", old)
    assert state.counts.matched == len(corpus.pairs)
    assert len(wordweft.renderings("new.weft").languages) == 2
    assert old.read_bytes() == released.read_bytes()


def test_every_member_is_aligned_but_not_one_that_is_open(tmp_path, command):
    write_table(tmp_path / "a.csv", HEADER, ROWS)
    first, second, _ = wordweft.make_set(tmp_path / "a.csv")
    with editing(second):
        refused = command("sets", "align", first, "--aligner", "dictionary")
    assert refused.code == 2
    assert "open in another window" in refused.err
    assert wordweft.align_set(first, "dictionary") == [
        "Telugu has its links already.",
        "Tamil was aligned by Dictionary.",
        "Odia has its links already.",
    ]


def test_what_was_removed_does_not_come_back_with_another_member(tmp_path):
    write_table(tmp_path / "a.csv", HEADER, ROWS)
    first, second, _ = wordweft.make_set(tmp_path / "a.csv")
    wordweft.unlink_set(first, "Odia")
    with Project.open(first) as ours, Project.open(second) as theirs:
        members.join(ours, members.listed(theirs))
        assert [member.name for member in members.listed(ours)] == ["Telugu", "Tamil"]


def test_word_files_show_their_first_paragraph_and_their_language(word_file):
    paths = [word_file("first.docx", "", "ఎర్ర ఇల్లు"), word_file("second.docx", "ஒரு மரம்", "வீடு")]
    found = [(text.language, text.sample) for text in making.survey(paths)]
    assert found == [("te", "ఎర్ర ఇల్లు"), ("ta", "ஒரு மரம்")]
