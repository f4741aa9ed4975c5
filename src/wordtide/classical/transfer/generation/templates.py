"""Wordings with a 〜, as dictionaries write them: する shows the form that the word before must take.

〜している makes 読んでいる, and 〜するだろう makes 静かだろう. A final … asks for the form before a noun,
and 〜く for an adverb.
With no する, a verb follows the 連用形 (〜なさる), and a particle follows the word as it stands (〜が).
"""

import re
from functools import lru_cache
from typing import NamedTuple

from wordtide.classical.transfer.generation.paradigms import (
    NOUN,
    UNINFLECTED,
    Wording,
    is_sino_japanese,
    wording_of,
)

SLOT = "〜"
# What follows the 〜, less what the form itself supplies.
_FORMS = re.compile(
    "(?P<te>し?て)|(?P<polite>し?(?=ま[すせし]))|(?P<ta>した(?![いく])|た(?![いち]))|(?P<negative>し?(?=な(?:い|く|かっ|けれ)))"
    "|(?P<zu>せず)|(?P<passive>され)|(?P<causative>させ)|(?P<volitional>しよう)|(?P<conditional>すれば)"
    "|(?P<imperative>せよ)|(?P<bare>する(?=だろう|であろう|でしょう|か(?!ら)|らしい|なら|に違いない))"
    "|(?P<attributive>する(?:…|(?=の|こと|よう|はず|つもり|もの|ため|ところ|ほど|うち|だけ|ばかり|[一-鿿])))"
    "|(?P<final>する)|(?P<continuative>し$)|(?P<adverbial>く$)"
    "|(?P<stem>し|(?=なさ|[一-鿿]))|(?P<particle>)"
)
_RESPECTFUL = {
    "言う": "おっしゃる", "いう": "おっしゃる", "見る": "ご覧になる", "いる": "いらっしゃる",
    "ある": "おありになる", "来る": "いらっしゃる", "くる": "いらっしゃる", "行く": "いらっしゃる",
    "いく": "いらっしゃる", "寝る": "お休みになる", "着る": "お召しになる", "死ぬ": "お亡くなりになる",
    "食べる": "召し上がる", "亡くなる": "お亡くなりになる", "出る": "お出になる",
}  # fmt: skip
_HONORIFIC_VERBS = re.compile(
    "^[おご御].+にな[るっ]|^お.+する|申|参|差し上げ|いただ|召|仰|おっしゃ|いらっしゃ|なさ|くださ"
)
_SHORT_VERB = re.compile("(?:^|[てでがを])(?:いる|来る|くる|寝る)$")  # too short to end a clause: してい、
# These already say what the passive would add.
_NO_PASSIVE = re.compile("(?:思われる|られる|できる|わかる|分かる|見える|聞こえる)$")
_COURTEOUS = re.compile("([おご御][^おご御]+)になる$")
_ADVERB = re.compile("[一-鿿][でに]$")  # a noun's wording that has its particle: 目の前で
_NOUN_ENDINGS = ("たち", "ども", "など", "には")
_CONJECTURE = re.compile("だろう|であろう")
_STATIVE_KINDS = ("形容詞", "ない", "形容動詞", "同じ", "だ", NOUN)
_PAST_KINDS = ("た", "んだ", "かった")


class _Template(NamedTuple):
    prefix: str
    form: str
    suffix: str
    kind: str  # of the result; that of the form itself if there is no suffix


@lru_cache(1 << 11)
def _read(template: str) -> _Template:
    prefix, _, rest = template.partition(SLOT)
    rest = f"することが{rest}" if rest.startswith("でき") else rest
    found = _FORMS.match(f"し{rest}" if prefix == "お" and rest else rest)
    assert found and found.lastgroup  # the last alternative is empty
    form, suffix = found.lastgroup, found.string[found.end() :]
    sample = "学生" + suffix if form == "particle" else wording_of("読む").form(form) + suffix
    kind = wording_of(sample).kind
    # A word that ends in a particle or a noun is finished, and だ makes no adverb as a 形容動詞 does.
    return _Template(prefix, form, suffix, {NOUN: UNINFLECTED, "形容動詞": "だ"}.get(kind, kind))


def _with_o(host: Wording, template: _Template) -> Wording | None:
    """お書きになる, お書きする. Some verbs have a word of their own, and others cannot take お."""
    lead = host.text.removesuffix(host.verb)
    if host.verb in _RESPECTFUL and template.suffix == "になる":
        return Wording(lead + _RESPECTFUL[host.verb], wording_of(_RESPECTFUL[host.verb]).kind)
    stem = host.form("stem").removeprefix(lead)
    if not host.verb or host.verb in _RESPECTFUL or _HONORIFIC_VERBS.search(host.text) or stem in "得似居経":
        return None
    return Wording(f"{lead}お{stem}{template.suffix}", template.kind)


def _prefixed(host: Wording, prefix: str) -> Wording | None:
    """A noun takes お or ご by its origin, and only one."""
    if prefix in ("お", "ご", "御") and (
        host.text.startswith(("お", "ご", "御")) or host.kind == UNINFLECTED
    ):
        return None
    if prefix in ("お", "ご") and (prefix == "ご") != is_sino_japanese(host.text):
        return None
    return host._replace(text=prefix + host.text)


def _politely(host: Wording, template: _Template) -> Wording | None:
    """ます has its own negative and conjecture, and is said once."""
    prefix, form, suffix, kind = template
    if form in ("negative", "zu") and host.kind == "ます":
        negative = Wording(f"{prefix}{host.stem}ません", "ません")
        rest = suffix.removeprefix("ない") if suffix.startswith("ない") else ""
        return attached(negative, f"{SLOT}する{rest}") if rest else negative
    if kind == "ます" and form in ("te", "polite"):
        return host
    if form == "te" and suffix.startswith("いる"):
        return None
    if suffix in ("のである", "のだ"):
        suffix, kind = "のでございます", "ます"
    return _joined(host, _Template(prefix, form, _CONJECTURE.sub("でしょう", suffix), kind))


def _joined(host: Wording, template: _Template) -> Wording | None:
    prefix, form, suffix, kind = template
    is_past_condition = (form, suffix) == ("final", "と") and host.kind in _PAST_KINDS
    is_too_short = form in ("continuative", "zu") and _SHORT_VERB.search(host.text)
    if is_past_condition or is_too_short or (suffix == "ないで" and host.kind in _STATIVE_KINDS):
        return None
    if form == "imperative" and _COURTEOUS.search(host.text):
        written = _COURTEOUS.sub(r"\1なさい", host.text)
    elif suffix == "なさる" and host.kind == "する":  # なさる is itself the respectful する
        written = host.stem
    elif form == "particle":
        written = host.text if host.kind == NOUN else host.form("final")
    elif suffix.startswith(("まい", "べき")) and host.kind in _STATIVE_KINDS:  # they follow only verbs
        written = host.form("stem").removesuffix("り") + "る"
    else:
        written = host.form(form)
    if not suffix:
        kind = _past_kind(host, written) if form == "ta" else UNINFLECTED
    return Wording(prefix + written + suffix, kind)


def _past_kind(host: Wording, written: str) -> str:
    if host.kind in ("形容詞", "ない", "かった"):
        return "かった"
    return "んだ" if written.endswith("だ") else "た"


def _says_already(host: Wording, template: _Template) -> bool:
    """おっしゃる needs no なさる, 咲いている no ている, and 子どもたち no たち."""
    _, form, suffix, _ = template
    if host.kind == "なさる" and (suffix == "なさる" or form == "passive"):
        return True
    if form == "passive":
        return bool(_NO_PASSIVE.search(host.text))
    if suffix == "ことができる":
        return host.text.endswith("できる")
    if suffix == "ようだ":
        return host.text.endswith(suffix)
    if suffix == "いる":
        return host.text in ("いる", "ある") or host.text.endswith(("ている", "でいる", "ていらっしゃる"))
    if host.kind == NOUN:  # it may end in the letter of a particle: もの
        has_case = suffix in ("が", "を", "に", "で") and bool(_ADVERB.search(host.text))
        is_repeated = host.text.endswith(_NOUN_ENDINGS) and host.text.endswith(suffix)
        return form == "particle" and (has_case or is_repeated)
    return host.kind == UNINFLECTED and form in ("particle", "bare") and host.text.endswith(suffix)


@lru_cache(1 << 16)
def attached(host: Wording, wording: str) -> Wording | None:
    """The text so far with a wording that has a 〜. None if the two cannot be joined."""
    prefix, form, suffix, _ = template = _read(wording)
    if wording.endswith(SLOT) or (form == "final" and prefix and not suffix):
        return _prefixed(host, prefix)
    if prefix == "お":
        return _with_o(host, template)
    if _says_already(host, template):
        return _prefixed(host, prefix)
    return _politely(host, template) if host.kind in ("ます", "ません") else _joined(host, template)
