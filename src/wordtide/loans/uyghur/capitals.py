"""What capitals say of names, in Latin and Cyrillic text."""

import numpy as np
from numpy.typing import NDArray

from wordtide.loans.origins import Analysis
from wordtide.loans.tokens import Tokens

_HEADING = 0.25  # a line with no more than this share of lower-case words is capitalised throughout


def telling_case(
    characters: NDArray[np.uint32], tokens: Tokens, is_head: NDArray[np.bool_]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_], NDArray[np.bool_]]:
    """The tokens whose capital marks a name; those inside an institution's name; those that lack a capital.

    An institution's name is a run of capitalised words that ends in an `is_head` token, a possessed common
    noun: Xelq Hökümiti. A lower-case letter only tells in a line where names have capitals. Capitals inside
    a word (FIFA, iPhone) tell anywhere in a sentence.
    """
    titled = np.array([word[0].isupper() and not word.isupper() for word in tokens.words], bool)[tokens.ids]
    inner = np.array(list(map(_has_inner_capital, tokens.words, tokens.analyses)), bool)[tokens.ids]
    if not (titled | inner).any():
        return titled, titled, titled
    lower = np.array([word[0].islower() for word in tokens.words], bool)[tokens.ids]
    lines = np.searchsorted(np.flatnonzero(characters == ord("\n")), tokens.starts)
    is_prose = (np.bincount(lines, lower) > _HEADING * np.bincount(lines))[lines]
    gaps = tokens.starts - np.append(-9, tokens.ends[:-1])
    spaced = characters[tokens.starts - 1] == ord(" ")
    follows = spaced & (gaps == 1)
    after_comma = spaced & (gaps == 2) & (characters.take(tokens.starts - 2, mode="clip") == ord(","))
    capital = is_prose & (inner | (titled & (follows | after_comma)))
    continues = titled & follows & np.append(False, titled[:-1])
    runs = np.cumsum(~continues)
    in_institution = np.bincount(runs, continues & is_head)[runs] > 0
    return capital, in_institution, lower & (np.bincount(lines, capital)[lines] > 0)


def _has_inner_capital(word: str, analysis: Analysis) -> bool:
    is_stressed = word.isupper() and analysis.in_vocabulary
    return word[1:] != word[1:].lower() and not is_stressed
