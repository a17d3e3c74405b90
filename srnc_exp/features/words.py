"""Where the words of a text are, in any script."""

import re
import unicodedata

import regex

# Chinese and Japanese have no spaces between words, and Korean has none before its particles.
_SYLLABLES = r"\p{lb=ID}\p{lb=CJ}\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}"
_LETTERS = r"\p{lb=SA}"  # Thai, Lao, Khmer, Burmese and their kin have none either
_UNSPACED = _SYLLABLES + _LETTERS
_RUN = regex.compile(
    rf"[\w&&[{_SYLLABLES}]]+|[\w&&{_LETTERS}]+|[\w--[{_UNSPACED}]]+", regex.VERSION1
)
_ASCII_RUN = re.compile(r"\w+", re.ASCII)  # faster than `regex`
_IS_UNSPACED = regex.compile(f"[{_UNSPACED}]")
_IS_SYLLABLE = regex.compile(f"[{_SYLLABLES}]")
# A letter with what cannot stand without it: vowels before and after, marks, stacked consonants.
_CHARACTER = regex.compile(r"\p{Logical_Order_Exception}?.(?:[\u17d2\u1039].|[\p{M}ะาำๅະາຳ])*")
_WIDTHS_AND_LIGATURES = regex.compile(r"[\ufb00-\ufdff\ufe70-\uffef]+")
# Soft hyphens, joiners, and the vowel points that Arabic and Hebrew writers mostly leave out.
_OPTIONAL = regex.compile(
    r"[[\p{Default_Ignorable_Code_Point}--\u200b]\u0640\u064b-\u0652[\p{Hebrew}&&\p{Mn}]]",
    regex.VERSION1,
)


def runs(text: str) -> list[str]:
    """The words in lower case or, where a script does not part them, its unbroken stretches."""
    if text.isascii():
        return _ASCII_RUN.findall(text.lower())
    text = _WIDTHS_AND_LIGATURES.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = unicodedata.normalize("NFC", _OPTIONAL.sub("", text))
    return _RUN.findall(text.replace("İ", "i").lower())


def is_unspaced(run: str) -> bool:
    return not run.isascii() and bool(_IS_UNSPACED.match(run))


def characters(run: str) -> list[str]:
    """The pieces of an unspaced run that a reader takes for one character each."""
    return _CHARACTER.findall(run)


def stretches(run: str, lengths: range) -> list[str]:
    """Every stretch of so many whole characters."""
    pieces = characters(run)
    return [
        "".join(pieces[start : start + length])
        for length in lengths
        for start in range(len(pieces) - length + 1)
    ]


def words(text: str) -> list[str]:
    """The words of a text. In a script without spaces, short stretches stand in for them."""
    if text.isascii():
        return runs(text)
    found = []
    for run in runs(text):
        if is_unspaced(run):
            found += stretches(run, range(1, 3) if _IS_SYLLABLE.match(run) else range(2, 4)) or [
                run
            ]
        else:
            found.append(run)
    return found
