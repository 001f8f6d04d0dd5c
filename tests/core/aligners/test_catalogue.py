import pytest

from wordweft import WordweftError
from wordweft.aligners import catalogue


def test_the_published_aligners_default_to_their_papers_settings():
    for name in ("simalign-argmax", "simalign-itermax", "simalign-match", "awesome"):
        settings = catalogue.aligner(name).settings
        assert (settings.model, settings.layer, settings.level) == ("mbert", 8, "subword")
    assert catalogue.aligner("awesome").settings.threshold == 0.001


def test_a_known_model_brings_its_best_layer_unless_one_is_given():
    aligner = catalogue.aligner("Awesome", model="LaBSE")
    assert (aligner.settings.layer, aligner.run_name) == (6, "awesome-align, LaBSE")
    assert catalogue.aligner("awesome", model="labse", layer=9).settings.layer == 9


@pytest.mark.parametrize(
    ("name", "settings", "message"),
    [
        ("giza", {}, "no aligner “giza”; choose from weft, simalign-argmax"),
        ("weft", {"layer": 3}, "Weft has no setting “layer”"),
        ("awesome", {"level": "letter"}, "level must be subword or word"),
        ("simalign-match", {"distortion": 2}, "distortion must be between 0 and 1"),
        ("awesome", {"threshold": float("nan")}, "threshold must be between"),
    ],
)
def test_a_wrong_name_or_setting_is_refused_with_the_choices(name, settings, message):
    with pytest.raises(WordweftError, match=message):
        catalogue.aligner(name, **settings)
