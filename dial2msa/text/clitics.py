"""The clitics of written MSA. Those of the dialects are in `data/morphology`."""

_CONJUNCTIONS = ("", "و", "ف")
_PARTICLES = ("", "ب", "ل", "ك", "س", "ال", "ب+ال", "ك+ال", "ل+ل")

# Each spelling with its segments, the empty one first. Stored diacritizers number them in order.
PROCLITICS = {
    (first + second).replace("+", ""): "+".join(filter(None, (first, second)))
    for first in _CONJUNCTIONS
    for second in _PARTICLES
}
NOUN_PROCLITICS = tuple(each for each in PROCLITICS if not each.endswith("س"))
# Without the rare ones, which begin many a word by chance.
USUAL_PROCLITICS = ("و", "ب", "ل", "ال", "وال", "بال", "لل", "فال")
ARTICLES = tuple(each for each in PROCLITICS if each.endswith(("ال", "لل")))
PRONOUNS = ("", "ه", "ك", "ها", "هم", "هن", "كم", "نا", "هما", "ي", "ني", "كن", "كما")
