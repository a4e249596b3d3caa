"""The words that negate in MSA and in the dialects, in normalised spelling."""

NEGATORS = "لا لم لن ليس ليست ليسا ليسوا لست لسنا لستم لستما لستن"
# These negate only in some uses, so they can keep a negation but never count as adding one.
WEAK_NEGATORS = "ما الا غير بغير بدون دون بلا عدم بعدم لعدم لئلا كيلا"
DIALECT_NEGATORS = "ما م لا مش موش مو مب ماشي"  # Those that are written apart.


def with_conjunctions(words: str) -> list[str]:
    return [prefix + word for word in words.split() for prefix in ("", "و", "ف")]
