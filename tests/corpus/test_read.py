import pytest

from dial2msa.corpus.pairs import Pair
from dial2msa.corpus.read import read_corpus
from dial2msa.corpus.testsets import read_test_sets
from dial2msa.io.errors import InputError

DA, MSA = "شو بدك", "ماذا تريد"
MADAR = "sentID.BTEC\tsplit\tlang\tsent\n"


def lay_out(folder, files):
    """Write the files, and return the first one's path."""
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text.replace("<da>", DA).replace("<m>", MSA), encoding="utf-8")
    return folder / next(iter(files))


@pytest.mark.parametrize(
    ("files", "dialect"),
    [
        ({"a.csv": "dialect,msa,variety\n<da>,<m>,LEV"}, "lev"),
        ({"a.csv": "id,dialect,source,target\n1,Levantine,<da>,<m>"}, "lev"),
        ({"lev_train.csv": "msa_verified,tweet,cleanedtweet2\n<m>,raw,<da>"}, "lev"),
        ({"a.csv": "uae_tweet_cleaned,translation_status,msa_translation\n<da>,ok,<m>"}, "uae"),
        ({"a.csv": "العامية;الفصحى\n<da>;<m>"}, None),
        ({"a.tsv": "arb\tapc\n<m>\t<da>"}, "lev"),
        ({"a.tsv": "<da>\t<m>"}, None),
        ({"lev.jsonl": '{"dialect": "<da>", "msa": "<m>"}'}, "lev"),
        ({"a.txt": "\n<da> ||| <m>\n"}, None),
        ({"a.txt": "<da>|||<m>\r"}, None),
        ({"a.lev": "<da>\n", "a.msa": "<m>\n"}, "lev"),
        ({"a.src": "<da>\n", "a.tgt": "<m>"}, None),
        ({"a.xml": "<r><Sentence><MSA><m></MSA><PAL><da></PAL></Sentence></r>"}, "pal"),
        (
            {
                "a.xml": "<padic><sentence><SYRIAN>$w bdk</SYRIAN><MODERN-STANDARD-ARABIC>mA*A tryd"
                "</MODERN-STANDARD-ARABIC></sentence></padic>"
            },
            "syr",
        ),
        (
            {
                "MADAR.corpus.Beirut.tsv": MADAR + "5.0\tcorpus-6-train\tBEI\t<da>",
                "MADAR.corpus.MSA.tsv": MADAR + "2\ttrain\tMSA\tلا\n5\ttrain\tMSA\t<m>",
                "MADAR.corpus.English.tsv": MADAR + "5\ttrain\tEN\tWhat?",
            },
            "bei",
        ),
    ],
)
def test_each_layout_as_a_file_and_as_a_folder(tmp_path, files, dialect):
    for path in (lay_out(tmp_path, files), tmp_path):
        assert read_corpus(path).pairs == [Pair(DA, MSA, dialect)]


def test_confidences_as_people_type_them(tmp_path):
    cells = ["0.5", "0,5", "50%", "٠٫٥", "", "n/a"]
    text = "tweet;msa;egytomsa:confidence\n" + "".join(f"<da>;<m>;{cell}\n" for cell in cells)
    pairs = read_corpus(lay_out(tmp_path, {"a.csv": text})).pairs
    assert [pair.confidence for pair in pairs] == [0.5] * 4 + [1] * 2


def test_markup_of_other_tools_is_ordinary_text(tmp_path):
    text = "<s> </s> <unk> ||| [X] &amp; ((("
    assert (
        read_corpus(lay_out(tmp_path, {"a.tsv": f"dialect\tmsa\n{text}\t<m>"})).pairs[0][0] == text
    )


def test_training_on_a_folder_leaves_its_test_files_out(tmp_path, caplog):
    lay_out(tmp_path, {f"{name}/a.csv": f"dialect,msa\n{name},<m>" for name in ("train", "test")})
    assert [pair.source for pair in read_corpus(tmp_path).pairs] == ["train"]
    assert "leaving out test" in caplog.text
    assert read_test_sets(tmp_path)[0].sources == ["test"]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": "x,y\n1,2"}, "line 1: has the columns 'x', 'y'; name the two texts"),
        ({"a.csv": "dialect,msa\n"}, "holds no pairs"),
        ({"a.txt": "<da>\n<m>"}, "holds no pairs"),
        ({"a.csv": "dialect,msa,variety\n<da>,<m>,xx"}, "line 2: unknown dialect 'xx'"),
        ({"a.csv": "dialect,msa,confidence\n<da>,<m>,7"}, "line 2: confidence '7'"),
        ({"a.txt": "a ||| b\na ||| b ||| c"}, r"line 2: has \|\|\| 2 times"),
        ({"a.src": "a\nb\n", "a.msa": "a\n"}, r"a.src: has 2 lines, but .*a.msa has 1"),
        ({"MADAR.corpus.Cairo.tsv": MADAR}, "needs MADAR.corpus.MSA.tsv"),
        (
            {"MADAR.corpus.Fes.tsv": MADAR + "7\ttrain\tFES\t<da>", "MADAR.corpus.MSA.tsv": MADAR},
            "line 2: sentence '7' is not in",
        ),
        ({"a.xml": "<a>\n<b></a>"}, "line 2: is not well-formed XML"),
        ({"a.xml": '<!DOCTYPE a [<!ENTITY e "x">]><a>&e;</a>'}, "declares XML entities"),
        ({"a.xml": '<!DOCTYPE a [<!ENTITY e SYSTEM "a.xml">]><a>&e;</a>'}, "declares XML entities"),
        ({"a.xml": "<sentence>" * 100_000}, "nests more than 50"),
    ],
)
def test_bad_corpora_are_refused_with_the_cause(tmp_path, files, message):
    with pytest.raises(InputError, match=message):
        read_corpus(lay_out(tmp_path, files))


def test_aligned_test_files_keep_blank_lines_and_every_reference(tmp_path):
    lay_out(tmp_path, {"lev.src": "a\n\na\n", "lev.ref1": "b\n\nc\n", "lev.ref2": "d\n\n\n"})
    [found] = read_test_sets(tmp_path)
    assert (found.dialect, found.sources) == ("lev", ["a", "", "a"])
    assert found.references == [["b", "", "c"], ["d", "", ""]]


def test_the_rows_of_a_test_table_merge_by_source(tmp_path):
    [found] = read_test_sets(lay_out(tmp_path, {"a.csv": "dialect,msa\na,b\nc,d\na,e"}))
    assert (found.sources, found.references) == (["a", "c"], [["b", "d"], ["e", "d"]])


def test_public_corpora_have_their_published_sizes(shared_data):
    sizes = {"dial2msa": 23_087, "padic/train.tsv": 21_510, "emirati": 2_712}
    assert {name: len(read_corpus(shared_data / name).pairs) for name in sizes} == sizes
