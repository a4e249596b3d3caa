import pytest

from dial2msa.dialects.sounds import guess_notation, ipa_sounds, spelling_sounds, xsampa_sounds


@pytest.mark.parametrize(
    ("split", "word", "sounds"),
    [
        (ipa_sounds, "ˈt͡ʃʰaːn", "t͡ʃʰ aː n"),
        (ipa_sounds, "ˈˈnuːɾˠɑˌʋin.n̩", "n uː ɾˠ ɑ ʋ i n n̩"),
        (ipa_sounds, "[ⁿda]", "ⁿd a"),
        (ipa_sounds, "ga:l", "ɡ aː l"),
        (ipa_sounds, "\xe3sˤ", "a\u0303 sˤ"),
        (ipa_sounds, "t\u0361\u0361sa", "t\u0361\u0361s a"),
        (ipa_sounds, "-", ""),
        (xsampa_sounds, r"v\a:\t_h@", r"v\ a:\ t_h @"),
        (xsampa_sounds, r'""nu:r`A%PiJ:\ ', "n u: r` A P i J:\\"),
        (xsampa_sounds, r"t_SA_+:r\`", r"t_S A_+: r\`"),
        (xsampa_sounds, r"s_?\a?\n_=", r"s_?\ a ?\ n="),
        (xsampa_sounds, r"a=\a|\|\a!\ ", "a =\\ a |\\|\\ a !\\"),
        (xsampa_sounds, r"t-s.a<R>-\o~ | t'", "t s a o~ t_j"),
        (spelling_sounds, "ke\u0301", "k é"),
        (spelling_sounds, "\u200f\u0634\u064f\u0648 ", "\u0634\u064f \u0648"),
        (spelling_sounds, "—", ""),
    ],
)
def test_a_symbol_of_several_characters_is_one_sound(split, word, sounds):
    assert split(word) == sounds.split()


@pytest.mark.parametrize(
    ("words", "notation"),
    [
        (["ˈsuːla", "um"], "ipa"),
        (["kIp@", "min"], "xsampa"),
        (["Sola", "kranglet", "blåste"], "spelling"),
        (["شو", "ايه"], "spelling"),
    ],
)
def test_the_notation_is_guessed(words, notation):
    assert guess_notation(words) == notation
