"""Time `corpus enrich` against a plain loop, and weigh `corpus filter` on a million posts.

    python scripts/time_corpora.py MSA_TEXT PADIC_TSV POSTS...

Times are CPU seconds on one thread.
"""

import argparse
import random
import re
import tempfile
import time
from functools import cache
from itertools import islice
from pathlib import Path

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne
from timing import DIAL2MSA, measure

from dial2msa.corpus.enrich import EPSILON, THRESHOLD, dialect_vocabulary, draft_sentences
from dial2msa.corpus.rows import read_rows
from dial2msa.io.files import read_lines, write_text
from dial2msa.text.tokenize import normalized_words


def plain_loop(sentences, vocabulary):
    """One rapidfuzz search for each distinct word. Returns the sentences that it keeps."""
    choices, kept = list(vocabulary), set()

    @cache
    def cost(word):
        if word in vocabulary:
            return 0
        return extractOne(word, choices, scorer=Levenshtein.distance)[1] / len(word)

    for sentence in sentences:
        costs = list(map(cost, normalized_words(sentence)))
        if costs and sum(costs) / len(costs) / max(EPSILON, costs.count(0)) <= THRESHOLD:
            kept.add(sentence)
    return kept


def time_enrich(msa, padic, count):
    pieces = (piece for line in read_lines(msa) for piece in re.split("[.،]", line))
    sentences = list(islice((piece for piece in pieces if 4 <= len(piece.split()) <= 20), count))
    vocabulary = dialect_vocabulary(read_rows(padic).of_dialect("alg").texts())
    start = time.process_time()
    drafts = draft_sentences(sentences, vocabulary, THRESHOLD, jobs=1)
    middle = time.process_time()
    kept = plain_loop(sentences, vocabulary)
    ours, loop = middle - start, time.process_time() - middle
    print(f"enrich, {len(sentences):,} sentences, {len(vocabulary):,} dialect words: {ours:.1f} s")
    print(f"plain loop: {loop:.1f} s, {loop / ours:.1f} times as long")
    print(f"same {len(kept):,} sentences kept: {kept == {draft.msa for draft in drafts}}")


def weigh_filter(paths, count):
    """Each post is the start of one real post and the end of another, so few are duplicates."""
    posts, draw = [line.split() for path in paths for line in read_lines(path)], random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder, "posts.txt"), Path(folder, "kept.txt")
        for size in (count // 10, count):
            with write_text(source) as file:
                for _ in range(size):
                    file.write(" ".join(draw.choice(posts)[:6] + draw.choice(posts)[-6:]) + "\n")
            cost = measure([*DIAL2MSA, "corpus", "filter", source, "-o", output], Path(folder))
            used = f"{cost.cpu:.1f} s, {cost.mebibytes:.0f} MiB"
            print(f"filter, {size:,} posts, {source.stat().st_size / 1e6:.0f} MB: {used}")


def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("msa")
    parser.add_argument("padic")
    parser.add_argument("posts", nargs="+")
    parser.add_argument("--scale", type=float, default=1, help="A share of the full sizes.")
    args = parser.parse_args()
    time_enrich(args.msa, args.padic, int(100_000 * args.scale))
    weigh_filter(args.posts, int(1_000_000 * args.scale))


if __name__ == "__main__":
    main()
