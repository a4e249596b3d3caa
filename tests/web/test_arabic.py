import ast
import inspect
import re

from dial2msa.io.build import DATA
from dial2msa.io.tables import read_table
from dial2msa.lexicon.lookup import Lexicon
from dial2msa.lexicon.sources import shipped_pairs
from dial2msa.morphology.features import PERSONS
from dial2msa.translate import explain
from dial2msa.web.app import create_app
from dial2msa.web.arabic import in_arabic
from dial2msa.web.reference import operations


def untranslated(reasons):
    """Add these to data/arabic/reasons.tsv."""
    return sorted({each for each in reasons if re.search("[A-Za-z]", in_arabic(each))})


def test_phrases_are_joined_and_numbers_kept():
    reason = "in the training pairs, with weight 1.5; b- present, 3rd plural; something new"
    assert (
        in_arabic(reason) == "واردة في جمل التدريب، بوزن 1.5؛ باء المضارع، للغائبين؛ something new"
    )


def test_every_reason_in_a_table_has_its_arabic():
    tables = [
        read_table(path, ["reason"])
        for path in DATA.rglob("*.tsv")
        if path.parent.name not in ("lexicon", "sentences", "arabic")
    ]
    reasons = [
        row.cells[at]
        for each in tables
        if (at := each.find("reason")) is not None
        for row in each.rows
    ]
    assert len(reasons) > 100
    assert untranslated([*reasons, *PERSONS.values()]) == []


def test_every_reason_in_the_code_has_its_arabic():
    """A reason is a string of several words that is no docstring."""
    nodes = list(ast.walk(ast.parse(inspect.getsource(explain))))
    others = [node.value for node in nodes if isinstance(node, ast.Expr)]
    others += [part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values]
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and node not in others]
    for path in (DATA.parent / "translate").rglob("*.py"):  # And wherever else a span is made.
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and ast.unparse(call.func) == "Span":
                texts += [each.value for each in call.args if isinstance(each, ast.Constant)]
    reasons = [text for text in texts if isinstance(text, str) and " " in text]
    assert {"kept as it was", "in your memory"} <= set(reasons)
    assert untranslated(reasons) == []


def test_every_reason_given_for_real_sentences_has_its_arabic(translator):
    lines = translator.explain([pair.source for pair in shipped_pairs()[::10]], jobs=1)
    assert untranslated(span.reason for line in lines for span in line.spans) == []


def test_every_description_of_the_api_has_its_arabic(translator):
    for each in operations(create_app(translator, Lexicon([], lazy=True)).openapi()):
        for part in (each, *each.query, *each.request, *each.answer):
            assert re.search("[ء-ي]", in_arabic(part.description)), part.description
