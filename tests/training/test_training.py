import errno
import os
import shutil

import numpy as np
import pytest

from dial2msa import InputError, Translator, train
from dial2msa.arrays.vocabulary import encode
from dial2msa.corpus.read import read_corpus
from dial2msa.io.storage import freeze, read_manifest, stored_files
from dial2msa.lexicon.sources import SHIPPED_SENTENCES
from dial2msa.lm.arpa import write_arpa
from dial2msa.lm.estimate import estimate
from dial2msa.lm.scoring import load_kenlm
from dial2msa.model.export import word_model
from dial2msa.model.folder import FORMAT

BARE = {"shipped_sentences": False, "shipped_lexicon": False}
DIALECT, MSA = "شو بدك هلق", "ماذا تريد الآن"


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def write(path, *lines):
    path.write_text("\n".join(lines), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def small(train_bare, tmp_path_factory):
    return train_bare(tmp_path_factory.mktemp("small"))


def test_the_same_data_gives_the_same_files_in_any_process(cli, tmp_path):
    pairs = read_corpus(SHIPPED_SENTENCES).pairs[::16]
    rows = (f"{pair.source}\t{pair.target}\t{pair.dialect}" for pair in pairs)
    corpus = write(tmp_path / "pairs.tsv", "dialect\tmsa\tvariety", *rows)
    config = write(tmp_path / "bare.toml", *(f"{name} = false" for name in BARE))
    done = cli("train", corpus, "-o", tmp_path / "a", "--config", config, "--jobs", 3)
    assert (done.returncode, done.stdout) == (0, "") and f"{len(pairs):,} pairs" in done.stderr
    saved = train(corpus, tmp_path / "b", jobs=1, **BARE)
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    unseen = [pair.source for pair in read_corpus(SHIPPED_SENTENCES).pairs[1::50]]
    assert train(corpus, **BARE).explain(unseen, nbest=2) == saved.explain(unseen, nbest=2)


@pytest.mark.parametrize("copies", [1, 1000])
def test_one_pair_makes_a_proper_model(train_bare, tmp_path, copies):
    model = train_bare(tmp_path, [(DIALECT, MSA)] * copies)
    assert model.translate([DIALECT, "ققغغظ"]) == [MSA, "ققغغظ"]
    assert all(np.isfinite(weights).all() for weights in model.model.weights)
    write_arpa(word_model(model.folder, model.description), tmp_path / "lm.arpa")
    lm = load_kenlm(tmp_path / "lm.arpa")
    words = ["ماذا", "تريد", "الان", "<unk>", "</s>"]
    assert sum(10 ** lm.score(word, eos=False) for word in words) == pytest.approx(1, abs=1e-4)


def test_an_unlabelled_pair_that_changes_nothing_is_enough(train_bare, tmp_path):
    assert train_bare(tmp_path, [("كتاب", "كتاب")], name="x.tsv").translate("كتاب") == "كتاب"


def test_unlabelled_pairs_get_the_dialect_of_those_they_resemble(tmp_path):
    pairs = read_corpus(SHIPPED_SENTENCES).pairs
    lev, mgr = ([pair[:2] for pair in pairs if pair.dialect == code] for code in ("lev", "mgr"))
    for name, rows in (("lev", lev[:1000:5]), ("mgr", mgr[:1000:5]), ("new", mgr[1:1000:10])):
        write(tmp_path / f"{name}.txt", *map(" ||| ".join, rows))
    counts = train(sorted(tmp_path.iterdir()), **BARE).description["pairs"]
    assert counts["mgr"] > 280 and counts["mgr"] + counts["lev"] == 500


def test_unusable_pairs_are_counted_and_markup_is_only_text(train_bare, small, tmp_path, caplog):
    marked = "<s> </s> <unk> ||| {} [X] &amp; (((".format
    word = "بت" * 5000
    more = [("شو", ""), ("", "ماذا"), ("hi", "مرحبا"), ("شو " * 1000, "ماذا " * 1000)]
    more += [(marked(DIALECT), marked(MSA)), (word, word + "ا")]
    model = train_bare(tmp_path, more=more)
    assert "3 with no Arabic word on a side, 1 of over 100 words" in caplog.text
    assert model.description["pairs"]["lev"] == small.description["pairs"]["lev"] + 2
    assert model.translate([DIALECT, marked(DIALECT)]) == [MSA, marked(MSA)]


def test_a_reverse_model_writes_dialect_and_takes_its_lexicon_the_usual_way(train_bare, tmp_path):
    lexicon = write(tmp_path / "terms.csv", "dialect,msa", "بكير,مبكرا")
    model = train_bare(tmp_path, reverse=True, lexicon=lexicon)
    assert model.translate([MSA, "مبكرا", "hi"]) == [DIALECT, "بكير", "hi"]
    later = write(tmp_path / "later.csv", "dialect,msa", "هسا,الآن")
    assert Translator.load(model.folder, [later]).translate("الآن") == "هسا"


def test_a_lexicon_is_kept_in_the_model_and_a_later_one_wins(train_bare, tmp_path):
    lexicon = write(tmp_path / "terms.csv", "dialect,msa", "هلق,حالا")
    folder = train_bare(tmp_path, lexicon=lexicon).folder
    assert Translator.load(folder).translate(DIALECT) == "ماذا تريد حالا"
    write(lexicon, "dialect,msa", "هلق,فورا")
    assert Translator.load(folder, lexicon).translate(DIALECT) == "ماذا تريد فورا"


@pytest.mark.parametrize("option", ["mono", "lm"])
def test_more_msa_text_chooses_between_senses(train_bare, tmp_path, option):
    """The pairs make the two senses equal, and only the text knows what goes with each."""
    askers = {"شو": "ماذا", "وين": "أين", "ليش": "لماذا"}
    rows = [
        (f"{old} زعبور", f"{new} {sense}")
        for old, new in askers.items()
        for sense in ("بيت", "قلم")
    ]
    lines = ["بيت واسع", "قلم مكسور", "", "<s> hello"] * 20
    path = write(tmp_path / "more", *lines)
    if option == "lm":
        write_arpa(estimate(encode(map(str.split, lines[:2] * 20)), 2), path)
    model = train_bare(tmp_path, more=rows, **{option: path})
    translated = model.translate(["هلق، زعبور واسع", "هلق، زعبور مكسور"], "lev")
    assert translated == ["الآن، بيت واسع", "الآن، قلم مكسور"]


def test_dev_pairs_tune_and_teach_no_phrase(train_bare, small, tmp_path):
    dev = write(tmp_path / "dev.txt", "وين ققغغظ ||| أين الطاولة")
    model = train_bare(tmp_path, dev=dev)
    assert model.description["pairs"] == small.description["pairs"]
    assert model.translate("ققغغظ", "lev") == "ققغغظ"
    assert not np.array_equal(model.model.weights.output, small.model.weights.output)


@pytest.mark.parametrize(
    "settings",
    [
        {"order": 1, "alignment": "ibm1", "folds": 20, "rewrites": False},
        {"order": 6, "alignment": "ibm2", "folds": 2, "smoothing": "wb", "beam": 1},
    ],
)
def test_settings_at_their_limits_work_and_are_saved(train_bare, tmp_path, settings):
    config = write(tmp_path / "my.toml", "order = 2", "seed = 7")
    model = train_bare(tmp_path, config=config, **settings)
    assert model.description["settings"].items() >= {"seed": 7, **settings}.items()
    assert model.translate(DIALECT) == MSA


@pytest.mark.parametrize(
    ("option", "lines", "message"),
    [
        ("corpora", None, "bad.tsv"),
        ("corpora", [], "bad.tsv"),
        ("corpora", ["dialect\tmsa"], "bad.tsv.*no pairs"),
        ("corpora", ["dialect\tmsa", "hi\thello"], "bad.tsv.*no usable pair"),
        ("corpora", ["dialect\tmsa\tvariety", "شو\tماذا\tklingon"], "bad.tsv.*klingon"),
        ("dev", ["dialect\tmsa", "شو\t"], "bad.tsv.*no usable pair"),
        ("mono", None, "bad.tsv"),
        ("mono", [], "bad.tsv"),
        ("mono", ["hello"], "bad.tsv.*no Arabic word"),
        ("lm", ["hello"], "bad.tsv"),
        ("lexicon", ["dialect\tmsa"], "bad.tsv.*no entries"),
        ("config", None, "bad.tsv"),
    ],
)
def test_a_bad_file_is_named_and_the_old_model_stays(small, tmp_path, option, lines, message):
    before, path = read_manifest(small.folder, FORMAT), tmp_path / "bad.tsv"
    if lines is not None:
        write(path, *lines)
    files = {"corpora": small.folder.parent / "lev.tsv", option: path}
    with pytest.raises(InputError, match=message):
        train(output=small.folder, **files, **BARE)
    assert Translator.load(small.folder).description == before
    assert sorted(path.name for path in small.folder.parent.iterdir()) == ["lev.tsv", "model"]


def test_a_bad_argument_is_named(small):
    corpus = small.folder.parent / "lev.tsv"
    before = corpus.read_bytes()
    for arguments, options, message in (
        ([[]], {}, "nothing to train on"),
        ([corpus], {"smoothing": "gt"}, "kn or wb"),
        ([corpus, corpus], {}, "choose another"),
        ([corpus, corpus.parent], {}, "choose another"),
        ([corpus, corpus / "model"], {}, "lev.tsv.*not a folder"),
    ):
        with pytest.raises(InputError, match=message):
            train(*arguments, **options, **BARE)
    assert corpus.read_bytes() == before


def test_a_model_with_any_file_cut_or_altered_is_refused(small, tmp_path):
    folder, random = shutil.copytree(small.folder, tmp_path / "model"), np.random.default_rng(0)
    for path in sorted(folder.iterdir()):
        whole = path.read_bytes()
        altered, at = bytearray(whole), random.integers(len(whole))
        altered[at] ^= 0x40
        for damaged in (whole[:at], altered):
            path.write_bytes(damaged)
            with pytest.raises(InputError, match=path.name):
                Translator.load(folder)
        path.write_bytes(whole)
    assert Translator.load(folder).translate(DIALECT) == MSA


def test_a_kill_at_any_step_of_saving_leaves_a_whole_model(
    train_bare, small, tmp_path, monkeypatch
):
    """A killed process cleans nothing up, so the folder as it is before each step must do."""
    folder, found = shutil.copytree(small.folder, tmp_path / "model"), []

    def watch(step):
        def watched(*arguments, **options):
            manifest = read_manifest(folder, FORMAT)
            assert all(path.is_file() for path in stored_files(folder, manifest).values())
            if len(found) % 20 == 0:
                Translator.load(folder)
            found.append(manifest["checksum"])
            return step(*arguments, **options)

        return watched

    # The cache takes these steps too, under a lock that loading from within one would wait for.
    monkeypatch.setattr("dial2msa.model.folder.unpacked_copy", lambda _, make, __: freeze(make()))
    for name in ("rename", "replace", "unlink", "rmdir"):
        monkeypatch.setattr(os, name, watch(getattr(os, name)))
    in_use = Translator.load(folder)
    new = train_bare(tmp_path, more=[("منيح", "جيد")])
    monkeypatch.undo()
    assert len(found) > 20
    assert list(dict.fromkeys(found)) == [model.description["checksum"] for model in (small, new)]
    assert in_use.translate(DIALECT) == MSA


def test_a_full_disk_leaves_the_old_model(train_bare, small, tmp_path, monkeypatch):
    def write_header(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = shutil.copytree(small.folder, tmp_path / "model")
    monkeypatch.setattr(np.lib.format, "write_array_header_1_0", write_header)
    with pytest.raises(OSError, match="No space"):
        train_bare(tmp_path, order=2)
    assert contents(folder) == contents(small.folder)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["lev.tsv", "model"]
