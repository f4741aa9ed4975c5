"""Wikitext to the article's prose. Infoboxes, tables, references, headings and bare lists are dropped.

Every pattern stops at the next opening of its own kind, so unclosed markup costs linear time.
"""

import html
import re
from collections.abc import Callable, Collection

from wordtide.files import limits

_DROPPED_ELEMENTS = (
    "ref|references|math|chem|ce|gallery|imagemap|timeline|score|graph|mapframe|maplink|hiero|syntaxhighlight"
    "|source|pre|templatedata|includeonly|inputbox|categorytree|rt|rp|nowiki"
)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.S)
_ELEMENT = re.compile(
    rf"<((?i:{_DROPPED_ELEMENTS}))\b[^<>]*+(?:(?<=/)>|>((?:[^<]++|<(?!/?(?i:\1)\b))*+)</(?i:\1)\s*>)"
)
_INNERMOST_TEMPLATE = re.compile(r"\{\{(?!\{)((?:[^{}]++|\{(?!\{)|\}(?!\}))*+)\}\}")
_INNERMOST_LINK = re.compile(
    r"\[\[(?!\[)([^\[\]|\n]*+)(?:\|((?:[^\[\]]++|\[(?!\[)|\](?!\])|\](?=\]\]))*+))?\]\]"
)
_EXTERNAL_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ *+([^\[\]\n]*+)\]")
_TAG = re.compile(r"</?[A-Za-z][A-Za-z0-9]*+(?:\s[^<>\n]*+|/)?>")
_LINE_BREAK = re.compile(r"<[bB][rR]\b[^<>]*+>")
_EMPHASIS = re.compile("''+")
_SWITCH = re.compile(r"__[^\s_a-z]{1,30}__")
# What is left of a bracket whose templates are gone: "Paris (; ) is".
_EMPTY_BRACKET = re.compile(r"[(（](?:[ ,;:、，；]*+[)）]|(?<=(.))[ ,;、，；]++)")
_SPACES = re.compile("  +")
_MARKUP_CHARACTER = re.compile(r"[\[\]{}|<>'*#=_]")
_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(?:-[a-z]+)*|simple")
_MEDIA = re.compile(r"\.(?:jpe?g|png|svg|gif|tiff?|webp|og[gva]|webm|pdf|wav|mid)\s*$", re.I)
_TEMPLATE_NAME = re.compile(r"\s*+(lang(?=-)|[^|]{1,16})[^|]*+\|", re.I)

_HIDDEN_NAMESPACES = {"file", "image", "category", "ファイル", "画像", "カテゴリ"}
# Templates that stand for words of the sentence, and which unnamed arguments those are.
_INLINE = {
    **dict.fromkeys(["lang", "transl", "transliteration", "fontsize", "color", "linktext"], slice(-1, None)),
    **dict.fromkeys(["nowrap", "nobr", "small", "smaller", "big", "em", "sic", "abbr", "nihongo"], slice(1)),
    **dict.fromkeys(
        ["ill", "interlanguage link", "仮リンク", "ruby", "ルビ", "読み仮名", "読み仮名 ruby不使用"], slice(1)
    ),
    **dict.fromkeys(
        ["en", "de", "fr", "la", "unicode", "要出典範囲", "jis2004フォント", "補助漢字フォント"], slice(1)
    ),
    **dict.fromkeys(["convert", "cvt"], slice(2)),
}
_RANGE_WORDS = {"to", "and", "or", "by", "x", "-", "–"}
_SENTENCE_ENDS = ("。", ".", "!", "?", "！", "？", "؟")


def plain_text(wikitext: str, hidden_namespaces: Collection[str] = ()) -> str:
    """One paragraph a line. Raises ValueError past the nesting limit.

    `hidden_namespaces` are the wiki's own lower-case names for File and Category.
    """

    def link(match: re.Match[str]) -> str:
        target, label = match.groups()
        if ":" in target:
            prefix = target.partition(":")[0].strip()
            if (
                prefix.lower() in _HIDDEN_NAMESPACES
                or prefix.lower() in hidden_namespaces
                or _MEDIA.search(target)
            ):
                return ""
            if label is None and _LANGUAGE_CODE.fullmatch(prefix):
                return ""
        return label or target.lstrip(":")

    def template(match: re.Match[str]) -> str:
        name = _TEMPLATE_NAME.match(match[1])
        if not name or not (wanted := _INLINE.get(name[1].strip().lower().replace("_", " "))):
            return ""
        arguments = _INNERMOST_LINK.sub(link, match[1][name.end() :]).split("|")
        unnamed = [argument.strip() for argument in arguments if "=" not in argument]
        is_range = wanted.stop == 2 and _RANGE_WORDS.intersection(unnamed[1:2])
        return " ".join(unnamed[:4] if is_range else unnamed[wanted])

    text = _ELEMENT.sub(_element, _COMMENT.sub("", wikitext))
    text = _from_inside_out(_INNERMOST_TEMPLATE, template, text, "{{")
    text = _EXTERNAL_LINK.sub(r"\1", _without_tables(text))
    text = _from_inside_out(_INNERMOST_LINK, link, text, "[[")
    text = _EMPHASIS.sub("", _SWITCH.sub("", _TAG.sub("", _LINE_BREAK.sub(" ", text))))
    text = _EMPTY_BRACKET.sub(r"\1", "\n".join(filter(None, map(_prose, text.split("\n")))))
    return _SPACES.sub(" ", html.unescape(text))


def _element(match: re.Match[str]) -> str:
    if match[1].lower() == "nowiki" and match[2]:
        return _MARKUP_CHARACTER.sub(lambda char: f"&#{ord(char[0])};", match[2])
    return ""


def _from_inside_out(
    innermost: re.Pattern[str], replace: Callable[[re.Match[str]], str], text: str, opening: str
) -> str:
    for _ in range(limits.NESTING + 1):
        text, count = innermost.subn(replace, text)
        if not count or opening not in text:
            return text
    raise ValueError(f"{opening} is nested deeper than the limit of {limits.NESTING}")


def _without_tables(text: str) -> str:
    if "{|" not in text and "<table" not in text:
        return text
    kept, depth = [], 0
    for line in text.split("\n"):
        start = line.lstrip(": ")[:2]
        # A template may have closed the table, so a heading does too.
        depth = 0 if start == "==" else depth + (start == "{|") + line.count("<table")
        if not depth:
            kept.append(line)
        depth = max(0, depth - (start == "|}") - line.count("</table"))
    return "\n".join(kept)


def _prose(line: str) -> str:
    line = line.strip()
    if not line or line[0] in "=|!" or line.startswith(("----", "{{", "}}")):
        return ""
    if line[0] in "*#:;":
        return line.lstrip("*#:; ") if line.endswith(_SENTENCE_ENDS) else ""
    return line
