"""Classical paradigms under UniDic's names, and the modern paradigms that they became."""

from functools import cache
from typing import NamedTuple

from wordtide.languages.japanese.conjugation import ROWS, godan_endings

_FORMS = ("未然形-一般", "連用形-一般", "終止形-一般", "連体形-一般", "已然形-一般", "命令形")
_FINAL = "終止形-一般"
_SOUND_CHANGES = {
    "カ": "い", "ガ": "い", "サ": "い", "タ": "っつ", "ラ": "っつ", "ハ": "うっつ", "ナ": "ん", "バ": "んう",
    "マ": "んう",
}  # fmt: skip
_CHANGE_NAMES = {"い": "イ音便", "う": "ウ音便", "っ": "促音便", "つ": "促音便", "ん": "撥音便"}
_REGULAR = {
    "四段": "{a} {i} {u} {u} {e} {e}",
    "上二段": "{i} {i} {u} {u}る {u}れ {i}よ",
    "下二段": "{e} {e} {u} {u}る {u}れ {e}よ",
    "上一段": "- - る る れ よ",
    "下一段": "- - る る れ よ",
}
_IRREGULAR = {
    "カ行変格": "こ き く くる くれ こよ",
    "サ行変格": "せ し す する すれ せよ",
    "ザ行変格": "ぜ じ ず ずる ずれ ぜよ",  # UniDic counts these as サ行変格
    "ナ行変格": "な に ぬ ぬる ぬれ ね",
    "ラ行変格": "ら り り る れ れ",
}
_ADJECTIVE = {
    "連用形-一般": "く", "連体形-一般": "き", "已然形-一般": "けれ", "未然形-補助": "から",
    "連用形-補助": "かり", "連体形-補助": "かる", "命令形": "かれ", "連用形-ウ音便": "う",
    "連体形-イ音便": "い", "未然形-一般": "け", "終止形-補助": "かり", "已然形-補助": "かれ", "語幹-一般": "",
}  # fmt: skip


@cache
def paradigm(conjugation: str) -> tuple[tuple[str, str], ...]:
    """(form, ending) for a class such as 文語四段-ハ行; empty if it is not a classical verb or adjective."""
    if not conjugation.startswith("文語"):
        return ()
    kind, _, row = conjugation.removeprefix("文語").partition("-")
    if kind == "形容詞":  # the stem of a シク adjective includes its し
        changed = [("連体形-撥音便", "かん"), ("連体形-撥音便", "か")]
        return ((_FINAL, "し" if row == "ク" else ""), *_ADJECTIVE.items(), *changed)
    if kind in _IRREGULAR:
        endings = _IRREGULAR[kind]
    elif kind in _REGULAR and row[:1] in ROWS:
        endings = _REGULAR[kind].format_map(dict(zip("aiueo", ROWS[row[0]], strict=True)))
    else:
        return ()
    forms = list(zip(_FORMS, endings.replace("-", "").split(" "), strict=True))
    if kind == "四段":
        forms += [(f"連用形-{_CHANGE_NAMES[kana]}", kana) for kana in _SOUND_CHANGES.get(row[0], "")]
    if kind == "四段" and row == "ハ行":  # as editions in modern kana print it
        forms += zip(_FORMS, "わいううええ", strict=True)
    return tuple(forms)


class Parts(NamedTuple):
    stem: str
    ending: str
    final: str  # the ending of the dictionary form


@cache
def _endings(conjugation: str) -> dict[str, list[str]]:
    forms = paradigm(conjugation)
    return {form: [ending for each, ending in forms if each == form] for form, _ in forms}


def final_ending(conjugation: str) -> str:
    """Of the dictionary form, in historical kana."""
    return _endings(conjugation).get(_FINAL, [""])[0]


def split_ending(surface: str, conjugation: str, form: str) -> Parts | None:
    """None if the ending is not written as the paradigm has it, as in 給 for 給ふ or 来 for き."""
    for name in (conjugation, "文語ザ行変格") if conjugation == "文語サ行変格" else (conjugation,):
        for ending in _endings(name).get(form, ()):
            if surface.endswith(ending):
                return Parts(surface.removesuffix(ending), ending, final_ending(name))
    return None


def classical_sources(base: str, conjugation: str) -> list[tuple[str, str]]:
    """The (stem, classical class) pairs that a modern verb or adjective may come from."""
    kind, _, row = conjugation.partition("-")
    if kind == "形容詞" and base.endswith("い"):
        return [(base[:-1], "文語形容詞-シク" if base[-2:-1] in ("し", "じ") else "文語形容詞-ク")]
    if kind == "五段":
        return [(base[:-1], f"文語四段-{'ハ行' if row == 'ワア行' else row}")]
    if kind == "サ行変格" and base.endswith(("する", "ずる")):
        return [(base[:-2], "文語サ行変格" if base.endswith("する") else "文語ザ行変格")]
    if kind in ("上一段", "下一段") and len(base) > 2 and "ぁ" <= base[-2] <= "ん":
        rows = {"ア行": "ハヤ", "ザ行": "ザダ"}.get(row, row[0])
        return [(base[:-2], f"文語{kind[0]}二段-{old}行") for old in rows]
    return []


def modern_base(stem: str, conjugation: str) -> tuple[str, str]:
    """The modern dictionary form and kind (五段, 一段, サ行変格, 形容詞) of a classical stem; or no kind."""
    kind, _, row = conjugation.removeprefix("文語").partition("-")
    if kind == "形容詞":
        return stem + "い", "形容詞"
    if kind in ("上一段", "下一段"):
        return stem + "る", "一段"
    if kind == "サ行変格":
        return stem + "する", kind
    if kind == "ザ行変格":
        return stem + "じる", "一段"
    old = row[:1] or kind[:1]
    if old not in ROWS or kind == "カ行変格":
        return stem, ""
    letters = ROWS["ア" if old in "ハヤワ" else old].replace("ぢ", "じ")
    if kind in ("上二段", "下二段"):
        return stem + letters[1 if kind == "上二段" else 3] + "る", "一段"
    return stem + letters[2], "五段"


def modern_forms(base: str, kind: str) -> dict[str, str]:
    """The forms of a modern verb or adjective by the name of their use, cut as UniDic cuts them."""
    stem = base[:-1]
    if kind == "形容詞":
        endings = {"終止": "い", "連用": "く", "音便": "かっ", "仮定": "けれ", "意志": "かろう", "語幹": ""}
    elif kind == "一段":
        endings = {"終止": "る", "連用": "", "仮定": "れ", "意志": "よう", "命令": "よ"}
    elif kind == "サ行変格":
        stem, endings = (
            base[:-2],
            {"終止": "する", "連用": "し", "未然": "さ", "仮定": "すれ", "意志": "しよう"},
        )
    elif kind == "五段" and (row := godan_endings(base[-1])):
        endings = {"終止": row.final, "連用": row.continuative, "未然": row.irrealis, "仮定": row.conditional}
        endings["意志"] = row.volitional + "う"
        if row.final != "す":
            use = "濁音便" if row.final in "ぐぬぶむ" else "音便"
            endings[use] = "っ" if base.endswith("行く") else row.onbin
    else:
        return {}
    return {use: stem + ending for use, ending in endings.items()}
