import gzip
import tarfile
from pathlib import Path

import pytest

from dial2msa import InputError, Translator, train
from dial2msa.model import folder as model_folder


def add(folder, *lines, name="more.txt"):
    (folder / name).write_text("\n".join(lines), encoding="utf-8")
    return train(folder / name, folder / "model", base=folder / "model")


def test_corrections_stick_carry_over_and_can_be_corrected(train_bare, tmp_path, monkeypatch):
    old = train_bare(tmp_path, order=2)
    assert old.translate("وين رايح هلق") == "أين تذهب الآن"
    (tmp_path / "lev.tsv").unlink()
    line, right = "@ali شو بدك هلق 01012345678", "@ali ماذا تريد حاليا 01012345678"
    new = add(tmp_path, f"{line} ||| {right}")
    assert new.settings == old.settings
    assert new.translate([line, "ليش بتحكي بكرا"]) == [right, "لماذا تتكلم غدا"]
    assert new.translate("وين رايح هلق") == new.explain(["وين رايح هلق"])[0].msa == "أين تذهب حاليا"
    stored = b"".join(gzip.decompress(x.read_bytes()) for x in new.folder.glob("*.gz"))
    assert b"@ali" not in stored and b"12345678" not in stored

    add(tmp_path, "ليش بدك هلق ||| لماذا تريد فورا", name="again.txt")
    monkeypatch.setattr(model_folder, "build_id", lambda: "a later release")
    later = Translator.load(tmp_path / "model")
    assert later.translate([line, "وين رايح هلق"]) == [right, "أين تذهب فورا"]


def test_a_model_of_format_1_says_what_it_needs(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "model/data/format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    base = tmp_path / "translator"
    with pytest.raises(InputError, match=r"format 1.*--memory"):
        train(tmp_path / "pairs.csv", tmp_path / "new", base=base)
    assert not (tmp_path / "new").exists()
