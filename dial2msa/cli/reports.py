"""The detailed outputs of `translate`: n-best lists, explanations and JSON Lines."""

import json
import re
from collections.abc import Iterable, Iterator

from dial2msa.translate.explain import Span, Translation
from dial2msa.translate.pipeline import Pipeline

_LINE_BREAK = re.compile("[\x85\u2028\u2029]")  # JSON allows these, but many readers split at them.


def _isolated(text: str) -> str:
    """Right-to-left text that cannot trade places with its neighbours on a terminal."""
    return f"\u2068{text or '∅'}\u2069"


def _span_line(span: Span) -> str:
    others = ", ".join(f"{_isolated(msa)} {chance:.2f}" for msa, chance in span.alternatives)
    change = f"{_isolated(span.source)} → {_isolated(span.msa)}"
    return f"  {span.confidence:.2f}  {span.origin:10}  {change}  ({span.reason})" + (
        others and f"  or {others}"
    )


def _text_lines(number: int, translation: Translation, nbest: int, explain: bool) -> list[str]:
    lines = [translation.msa]
    if nbest > 1:
        lines = [f"{number}\t{score:.3f}\t{msa}" for msa, score in translation.nbest]
    if explain:
        lines += [f"  dialect: {translation.dialect}", *map(_span_line, translation.spans), ""]
    return lines


def detailed_lines(
    pipeline: Pipeline, batches: Iterable[list[str]], nbest: int, form: str, explain: bool
) -> Iterator[list[str]]:
    number, translator = 0, pipeline.translator
    options = pipeline.dialect, nbest, pipeline.jobs, pipeline.keep_latin
    for translations in translator.explain_batches(batches, *options):
        lines = []
        for translation in translations:
            number += 1
            if form == "jsonl":
                record = json.dumps(translation.to_json(), ensure_ascii=False)
                lines.append(_LINE_BREAK.sub(lambda found: json.dumps(found[0])[1:-1], record))
            else:
                lines += _text_lines(number, translation, nbest, explain)
        yield lines
