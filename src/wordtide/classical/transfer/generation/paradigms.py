"""How today's predicates inflect, auxiliaries and the copula among them."""

from functools import lru_cache
from typing import NamedTuple

from wordtide.classical.modern import modern_words
from wordtide.languages.classical_japanese.mecab import unidic
from wordtide.languages.japanese.conjugation import GODAN

NOUN, UNINFLECTED = "名詞", ""
# `cited` is how a wording is written. `bare` takes か or だろう, and `stem` another verb.
_FORMS = (
    "cited", "final", "attributive", "bare", "continuative", "stem", "polite", "te", "ta",
    "negative", "zu", "passive", "causative", "volitional", "conditional", "imperative",
)  # fmt: skip


def _verb(final: str, stem: str, rest: str) -> dict[str, str]:
    return _paradigm(" ".join([final] * 4 + [stem] * 3 + [rest]))


def _paradigm(endings: str) -> dict[str, str]:
    """- is an empty ending, and * a form that the word lacks."""
    pairs = zip(_FORMS, endings.split(), strict=True)
    return {form: ending.strip("-") for form, ending in pairs if ending != "*"}


def _godan(final: str, onbin: str = "") -> dict[str, str]:
    a, i, _, e, o, usual = GODAN[final]
    te, ta = "でだ" if final in "ぐぬぶむ" else "てた"
    onbin = onbin or usual
    return _verb(final, i, f"{onbin}{te} {onbin}{ta} {a} {a}ず {a}れ {a}せ {o}う {e}ば {e}")


def _copula(cited: str, final: str, attributive: str, continuative: str) -> dict[str, str]:
    rest = "* でござい で であった で でなく * * であろう ならば であれ"
    return _paradigm(f"{cited} {final} {attributive} - {continuative} {rest}")


def _past(ta: str, te: str) -> dict[str, str]:
    return _paradigm(f"{ta} {ta} {ta} {ta} {te} * * {te} {ta} * * * * {ta}だろう {ta}ならば *")


_ADJECTIVE = _paradigm("い い い い く * くござい くて かった く くなく * * かろう ければ くあれ")
PARADIGMS = {
    **{f"五段{final}": _godan(final) for final in GODAN},
    "行く": _godan("く", "っ"),
    "問う": _godan("う", "う"),
    "なさる": _godan("る") | {"polite": "い", "imperative": "い"},
    "ある": {form: f"あ{ending}" for form, ending in _godan("る").items()} | {"negative": "", "zu": "なく"},
    "一段": _verb("る", "-", "て た - ず られ させ よう れば よ"),
    "来る": _verb("る", "-", "て た - ず られ させ よう れば い"),
    "くる": _verb("くる", "き", "きて きた こ こず こられ こさせ こよう くれば こい"),
    "する": _verb("する", "し", "して した し せず され させ しよう すれば せよ"),
    "形容詞": _ADJECTIVE,
    "ない": {form: f"な{ending}" for form, ending in _ADJECTIVE.items()}
    | {"continuative": "ず", "polite": "ないのでござい"},  # of a verb
    "形容動詞": _copula("だ", "である", "な", "に"),
    "同じ": _copula("だ", "である", "-", "ように"),
    "だ": _copula("だ", "だ", "な", "で"),
    "である": _copula("である", "である", "である", "で"),
    NOUN: _copula("-", "である", "である", "で"),
    "ます": _paradigm("ます ます ます ます まして - - まして ました * * * * ましょう ましたら ませ"),
    "ません": _paradigm("ん ん ん ん んで * * んで んでした * * * * んでしょう んでしたら *"),
    "た": _past("た", "て"),
    "んだ": _past("だ", "で"),
    "かった": _past("かった", "くて"),
    UNINFLECTED: dict.fromkeys(_FORMS, "") | {"ta": "であった"},
}
# A form that a word lacks is made with ある after this: 高くあり, 見たのであり.
_BEFORE_ARU = {"形容詞": "く", "た": "たので", "んだ": "だので", "かった": "かったので", "ます": "ますので"}
_BEFORE_ARU |= {"ない": "なく", "ません": "んので"} | dict.fromkeys(
    ("形容動詞", "同じ", "だ", "である", NOUN), "で"
)
_BY_ENDING = {
    **{ending: ending for ending in ("ません", "である", "かった", "する")},
    "同じだ": "同じ", "ございます": "ます", "がる": "五段る",
    **dict.fromkeys(("ない", "たい", "らしい", "にくい", "づらい"), "形容詞"),
    **dict.fromkeys(("なさる", "くださる", "下さる", "いらっしゃる", "おっしゃる"), "なさる"),
    **dict.fromkeys(("れる", "せる"), "一段"),
}  # fmt: skip
_BY_LEMMA = {"有る": "ある", "行く": "行く", "問う": "問う", "請う": "問う", "ます": "ます"}
_NOMINAL = ("名詞", "代名詞", "接尾辞", "形状詞")


class Wording(NamedTuple):
    """Modern text whose last word may still be inflected."""

    text: str
    kind: str = UNINFLECTED
    verb: str = ""  # its last word, if that is a verb that can take お

    @property
    def stem(self) -> str:
        """What every form begins with."""
        return self.text.removesuffix(PARADIGMS[self.kind]["cited"])

    def form(self, name: str) -> str:
        if name == "adverbial":  # a verb has no such form: 趣があるように
            if self.kind not in (*_BEFORE_ARU, UNINFLECTED):
                return self.form("attributive") + "ように"
            name = "negative" if self.kind == "ない" else "continuative"
        endings = PARADIGMS[self.kind]
        return self.stem + (
            endings[name] if name in endings else _BEFORE_ARU[self.kind] + PARADIGMS["ある"][name]
        )


@lru_cache(1 << 15)
def wording_of(text: str) -> Wording:
    """From a dictionary form. MeCab cuts a word better inside a sentence: alone, おっしゃる is two."""
    words = modern_words(f"人は、{text}。")[3:-1]
    if not words:
        return Wording(text)
    last = words[-1]
    is_verb = last.pos == "動詞" and last.surface == last.base
    if (last.pos, last.surface) == ("助動詞", "ない") and not text.endswith(("しない", "こない", "いない")):
        kind = "ない"
    elif kind := next((kind for ending, kind in _BY_ENDING.items() if text.endswith(ending)), ""):
        kind = "五段る" if kind in ("一段", "する") and last.kind == "五段" else kind
    elif last.lemma in _BY_LEMMA and last.surface == last.base:
        kind = _BY_LEMMA[last.lemma]
    elif last.lemma == "来る" and is_verb:
        kind = "くる" if text.endswith("くる") else "来る"
    elif last.pos == "助動詞" and last.surface in ("た", "だ"):
        kind = "た" if last.surface == "た" else "んだ" if last.lemma == "た" else "形容動詞"
    elif last.use == "終止":
        kind = f"五段{text[-1]}" if last.kind == "五段" else last.kind
    else:
        kind = NOUN if last.pos.startswith(_NOMINAL) else UNINFLECTED
    kind = kind if kind in PARADIGMS else UNINFLECTED
    return Wording(text, kind, last.surface if is_verb and kind not in ("する", "なさる") else "")


@lru_cache(1 << 12)
def is_sino_japanese(text: str) -> bool:
    """Whether it begins with a word that takes ご rather than お."""
    return any(node.origin == "漢" for node in unidic().nodes(text)[:1])
