"""What a release stored opens in every later one.

The archives hold small models of the package's own sentences, and what the release made of some
lines. Never make them anew: add one for each new format.
"""

import gzip
import shutil
from pathlib import Path

import numpy as np
import pytest

from dial2msa import InputError, Translator, evaluate
from dial2msa.corpus.read import read_corpus
from dial2msa.decode.features.dense import FEATURES
from dial2msa.diacritize.diacritizer import Diacritizer
from dial2msa.io.storage import stored_files, verify_folder
from dial2msa.lexicon.files import read_lexicon
from dial2msa.model.export import export_model
from dial2msa.model.folder import FORMAT, load_model
from dial2msa.model.save import stored_inputs
from dial2msa.model.summary import summarize


@pytest.fixture(scope="module")
def frozen(tmp_path_factory):
    folders = {version: tmp_path_factory.mktemp("frozen") for version in (1, 2)}
    for version, folder in folders.items():
        archive = Path(__file__).parent / "data" / f"format-{version}.tar.xz"
        shutil.unpack_archive(archive, folder, filter="data")
    return folders


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_format_1_translates_much_as_it_did(frozen):
    sources, expected, *_ = zip(*read_corpus(frozen[1] / "expected.tsv").pairs, strict=True)
    translated = Translator.load(frozen[1] / "translator").translate(sources, "lev")
    assert evaluate(translated, [expected]).bleu > 75 > 20 > evaluate(sources, [expected]).bleu


def test_format_1_keeps_every_phrase_language_model_and_weight(frozen, tmp_path):
    translator = Translator.load(frozen[1] / "translator")
    model, files = translator.model, stored_files(translator.folder, translator.description)
    for name, array in {
        "knowledge.phrases.counts": model.tables.phrases.counts,
        "knowledge.phrases.targets.values": model.tables.phrases.targets.values,
        "automaton.table": model.automaton.table,
        "scorer.cues": model.weights.sparse,
        "scorer.lm_weights": model.weights.lm,
    }.items():
        assert np.array_equal(np.load(files[f"{name}.npy"]), array)
    hidden = np.load(files["scorer.hidden.npy"])
    for position, name in ((0, "is_copy"), (33, "lost_negation"), (61, "copy_despite_reading")):
        assert np.array_equal(hidden[position], model.weights.hidden[FEATURES.index(name)])
    assert model.weights.hidden.any(axis=1).sum() == len(hidden) - 2  # The learned rewrites.
    export_model(translator, tmp_path / "moses")


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_model_keeps_its_lexicon_and_its_folder_is_only_read(frozen, version):
    folder = frozen[version] / "translator"
    before, translator = contents(folder), Translator.load(folder)
    assert "حاسوب" in translator.translate("شو زعبور", "lev")
    assert summarize(translator)["format_version"] == version
    assert contents(folder) == before


def test_format_2_is_trained_anew_from_all_that_it_was_given(frozen):
    folder = frozen[2] / "translator"
    inputs, translator = stored_inputs(*verify_folder(folder, FORMAT)), Translator.load(folder)
    assert [len(each.pairs) for each in (*inputs.corpora, *inputs.dev)] == [200, 20]
    assert len(translator.model.weights.lm) == 4  # Classes, targets, a text and an ARPA file.
    sources, targets, *_ = zip(*inputs.corpora[0].pairs[:100], strict=True)
    assert evaluate(translator.translate(sources, "lev"), [targets]).bleu > 50


def test_another_build_makes_the_same_tables_as_training_does(train_bare, tmp_path, monkeypatch):
    text = tmp_path / "more.txt"
    text.write_text("أين البيت @a 12\n\nماذا تريد هنا؟\n", encoding="utf-8")
    trained = train_bare(tmp_path, mono=text)
    monkeypatch.setattr("dial2msa.model.folder.build_id", lambda: "a later build")
    monkeypatch.setenv("DIAL2MSA_CACHE", str(tmp_path / "cache"))
    rebuilt = Translator.load(trained.folder)
    assert list((tmp_path / "cache").glob("private/model-*"))
    assert all(map(np.array_equal, rebuilt.model.weights, trained.model.weights))


def test_a_packed_model_opens_alike_in_any_cache(train_bare, tmp_path, monkeypatch):
    trained, lines = train_bare(tmp_path), ["شو بدك هلق", "وين رايح بكرا"]
    expected = trained.translate(lines)
    for cache, is_mapped in ((tmp_path / "cache", True), (tmp_path / "lev.tsv" / "cache", False)):
        with monkeypatch.context() as patch:
            patch.setenv("DIAL2MSA_CACHE", str(cache))
            model, manifest = load_model(trained.folder)
        assert isinstance(model.tables.words.zipf.base, np.memmap) == is_mapped
        assert Translator(model, manifest).translate(lines) == expected != lines


def test_a_model_keeps_no_mention_link_or_number(train_bare, tmp_path):
    private = "@rami", "https://example.org/a", "0599123456", "٠٥٩٩", "rami@example.org"
    line = " ".join(["شو صار", *private])
    (tmp_path / "more.txt").write_text(line, encoding="utf-8")
    folder = train_bare(tmp_path, more=[(line, line)], mono=tmp_path / "more.txt").folder
    texts = [gzip.decompress(path.read_bytes()).decode() for path in folder.glob("*.gz")]
    assert sum("شو صار" in text for text in texts) == 2
    assert not any(part in text for text in texts for part in ("rami", "example", "599", "٥٩٩"))


def test_a_newer_format_is_refused_by_name(frozen, tmp_path):
    folder = shutil.copytree(frozen[2] / "translator", tmp_path / "model")
    manifest = folder / "manifest.json"
    manifest.write_text(manifest.read_text().replace('_version": 2', '_version": 3'))
    with pytest.raises(InputError, match=r"format version 3.*upgrade"):
        Translator.load(folder)


def test_a_released_diacritizer_opens(frozen):
    (vowelled,) = Diacritizer.load(frozen[1] / "diacritizer").apply(["ذهب الولد إلى البيت"])
    assert vowelled == "ذَهَبَ الْوَلَدُ إِلَى الْبَيْتِ"


def test_a_released_parser_opens(frozen, cli):
    done = cli(
        "treebank", "parse", "-m", frozen[1] / "parser", "--dialect", "lev", "الولاد راحوا عالمدرسة"
    )

    def tree(conllu):
        return [line.split("\t")[6:8] for line in conllu.splitlines() if line[:1].isdigit()]

    assert tree(done.stdout) == tree((frozen[1] / "parsed.conllu").read_text("utf-8")) != []


def test_a_released_lexicon_opens_whole(frozen):
    path = frozen[1] / "lexicon.tsv"
    rows = [line.split("\t")[:2] for line in path.read_text("utf-8-sig").splitlines()[1:]]
    assert [list(entry[:2]) for entry in read_lexicon(path)] == rows != []
