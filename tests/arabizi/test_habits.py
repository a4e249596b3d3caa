from random import Random

from dial2msa.arabizi.pairs import Pair
from dial2msa.arabizi.reader import ArabiziReader
from dial2msa.arabizi.speller import Query, Speller

CONSONANTS = dict(zip("bdfjklmnrz", "بدفجكلمنرز", strict=True))


def test_a_habit_that_no_ngram_reaches_is_learned():
    """For these writers the first a is long if, and only if, the word has eight letters."""
    random, pairs = Random(0), []
    for _ in range(1300):
        first, *rest = random.choices(list(CONSONANTS), k=random.choice([6, 7]))
        arabic = CONSONANTS[first] + "ا" * (len(rest) == 6) + "".join(map(CONSONANTS.get, rest))
        pairs.append(Pair(f"{first}a{''.join(rest)}", arabic))
    speller, unseen = ArabiziReader(pairs=pairs[100:]).speller, pairs[:100]

    def right(speller):
        spelled = speller.spell(Query(latin) for latin, _ in unseen)
        firsts = (next(iter(spelled[Query(latin)][-1].chances)) for latin, _ in unseen)
        return sum((x[1] == "ا") == (y[1] == "ا") for x, (_, y) in zip(firsts, unseen, strict=True))

    assert right(speller) > 85 > right(Speller(speller._sources))
