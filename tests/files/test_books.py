"""EPUB, TEI, Word and subtitles."""

import zipfile

import pytest

from wordtide import InputError
from wordtide.files import limits, read_documents

CONTAINER = '<container xmlns="urn:c"><rootfiles><rootfile full-path="book/all.opf"/></rootfiles></container>'
WORD = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def text_of(path, content=None):
    if content is not None:
        path.write_text(content, encoding="utf-8")
    return "\n".join(document.text for document in read_documents(path))


def zipped(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def epub(folder, chapters, **others):
    items = "".join(f'<item id="c{n}" href="{name.replace(" ", "%20")}"/>' for n, name in enumerate(chapters))
    spine = "".join(f'<itemref idref="c{n}"/>' for n in range(len(chapters)))
    package = f'<package xmlns="urn:p"><manifest>{items}</manifest><spine>{spine}</spine></package>'
    head = '<?xml version="1.0"?><html><head><title/><script src="a.js"/></head>'
    pages = {f"book/{name}": f"{head}<body>{body}</body></html>" for name, body in chapters.items() if body}
    members = {"META-INF/container.xml": CONTAINER, "book/all.opf": package, "book/toc.xhtml": "<p>目次</p>"}
    return zipped(folder / "a.epub", members | pages | {f"META-INF/{k}.xml": v for k, v in others.items()})


def test_epub_is_read_in_spine_order_whatever_its_chapters_are_called(tmp_path):
    chapters = {
        "z cover.xhtml": '<img alt="表紙"/>',
        "9.xml": "<p>上の巻</p>",
        "text/10.html": "<p>下の巻</p>",
    }
    assert text_of(epub(tmp_path, chapters)) == "上の巻\n下の巻"


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        ('森<img class="gaiji-line" alt="鷗"/>外', "森鷗外"),
        ('<img alt="𠮷"/>野', "𠮷野"),
        ('一<img class="gaiji" alt=""/>斗', "一〓斗"),
        ('<span class="ruby">港<span class="rt">みなと</span></span>町', "港町"),
        ('ギ<span epub:type="pagebreak">12</span>ター<a epub:type="noteref">1</a>', "ギター"),
        ('ギ<span role="doc-pagebreak">12</span>ター<a epub:type="noteref backlink">1</a>', "ギター"),
        ('港<span style="display: none">みなと</span>町', "港町"),
        ("<ruby><rb>港<rt>みなと<rb>町<rt>まち</ruby>へ", "港町へ"),
        ("港<![CDATA[<町>]]>へ", "港<町>へ"),
    ],
)
def test_epub_pictures_of_kanji_ruby_and_page_numbers(tmp_path, markup, plain):
    assert text_of(epub(tmp_path, {"a.xhtml": f"<p>{markup}</p>"})) == plain


def test_a_locked_or_incomplete_epub_is_refused(tmp_path):
    lock = '<encryption><CipherReference URI="book/{}"/></encryption>'
    assert text_of(epub(tmp_path, {"a.xhtml": "港"}, encryption=lock.format("font.otf"))) == "港"
    with pytest.raises(InputError, match="locked"):
        text_of(epub(tmp_path, {"a.xhtml": "港"}, encryption=lock.format("a.xhtml")))
    with pytest.raises(InputError, match=r"book/b\.xhtml is missing"):
        text_of(epub(tmp_path, {"a.xhtml": "港", "b.xhtml": ""}))


def tei(body):
    return f"""<?xml version="1.0"?>\n<?xml-model href="a.rng"?><!-- 注 -->
    <TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><p>書誌</p>
    <char xml:id="k"><mapping>鷗</mapping></char></teiHeader><facsimile><label>一丁</label></facsimile>
    <text><body>{body}</body></text><sourceDoc><line>写し</line></sourceDoc></TEI>"""


@pytest.mark.parametrize(
    ("body", "plain"),
    [
        ("<choice> <orig>ふね</orig> <reg>舟</reg> </choice>出づ", "舟出づ"),
        ("<app><rdg>うみ</rdg><lem>海</lem></app>と<app><rdg>浦</rdg><rdg>うら</rdg></app>", "海と浦"),
        ('舟<app><lem/><rdg>の</rdg></app><app from="#a"><lem>舟</lem></app>人', "舟人"),
        ("<subst> <del>山</del> <add>海</add> </subst>へ<note>頭注</note><fw>二</fw>", "海へ"),
        ('舟<delSpan spanTo="#e"/>消<seg>す</seg>分<anchor xml:id="e"/>出づ', "舟出づ"),
        ("<ruby><rb>舟</rb><rt>ふね</rt></ruby>", "舟"),
        ('<seg type="furigana"><seg>舟</seg>\n<seg type="furigana_text">ふね</seg></seg>人', "舟人"),
        ('守<note rend="割注">名は某</note>来', "守（名は某）来"),
        ('<g ref="#k"/>と<g/>', "鷗と〓"),
        ("\n <lb/><seg>ふねにのる</seg>\n <pb/>\n <lb/><seg>へきところ</seg>\n", "ふねにのるへきところ"),
        ("日暮れぬ。<lb/>舟出づ。<lg><l>浦の</l><l>月</l></lg>", "日暮れぬ。\n舟出づ。\n浦の\n月"),
        ('a quiet<lb/>har-\n <lb break="no"/>bour', "a quiet harbour"),
    ],
)
def test_tei_gives_the_reading_text(tmp_path, body, plain):
    assert text_of(tmp_path / "a.xml", tei(f"<p>{body}</p>")) == plain


def test_tei_with_a_dtd_is_read_and_broken_or_other_xml_is_refused(tmp_path):
    old = '<!DOCTYPE TEI.2 SYSTEM "tei2.dtd" [<!ENTITY w "sea">]>'
    old += "<TEI.2><text><p>caf&eacute; &w;</p></text></TEI.2>"
    assert text_of(tmp_path / "a.xml", old) == "café sea"
    with pytest.raises(InputError, match=r"not well-formed.*line 5"):
        text_of(tmp_path / "a.xml", tei("<p>舟"))
    with pytest.raises(InputError, match="XML other than"):
        text_of(tmp_path / "a.xml", '<?xml version="1.0"?><settings/>')


def docx(folder, body, **parts):
    parts = {"document": f"<w:body>{body}</w:body>", **parts}
    return zipped(
        folder / "a.docx", {f"word/{k}.xml": f"<w:{k} {WORD}>{v}</w:{k}>" for k, v in parts.items()}
    )


def run(text, tag="t"):
    return f"<w:r><w:{tag}>{text}</w:{tag}></w:r>"


def test_docx_with_tables_ruby_tracked_changes_and_notes(tmp_path):
    field = "<w:r><w:fldChar/></w:r>"
    body = (
        f"<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>{field}"
        + run(r"EQ \* jc2 \* hps10 \o\ad(\s\up 9(", "instrText")
        + run("あさ),朝)", "instrText")
        + f"{field}{run('の')}<w:ruby><w:rt>{run('うみ')}</w:rt><w:rubyBase>{run('海')}</w:rubyBase></w:ruby>"
        + f"<w:del>{run('に', 'delText')}</w:del><w:ins>{run('へ')}</w:ins></w:p>"
        + f"<w:tbl><w:tr><w:tc><w:p>{run('ボート')}</w:p></w:tc></w:tr></w:tbl>"
    )
    assert (
        text_of(docx(tmp_path, body, footnotes=f"<w:p/><w:p>{run('脚注')}</w:p>")) == "朝の海へ\nボート\n脚注"
    )


def test_a_docx_of_endless_markup_is_refused_unread(tmp_path):
    with pytest.raises(InputError, match="100 times its size"):
        text_of(docx(tmp_path, "<w:p/>" * (limits.MARKUP_FREE_BYTES // 5)))


SRT = """1
00:00:01,000 --> 00:00:02,500
{\\an8}<font color="#ff0">（母）港(みなと)のギ<b>タ</b>ー</font>
2024

2
00:00:03,000 --> 00:00:04,000
1 < 2 &amp; 3
3
00:00:05,000 --> 00:00:06,000
はい
はい
"""
VTT = """WEBVTT 題
Kind: captions

STYLE
::cue { color: red }

opening
00:01.000 --> 00:02.500 line:0
<v 母><c.yellow>（母）<ruby>港<rt>みなと</rt></ruby>のギター</c>
2024

NOTE 確認する

00:03.000 --> 00:04.000
1 &lt; 2 &amp; 3

00:05.000 --> 00:06.000
はい
はい
"""


@pytest.mark.parametrize("content", [SRT, VTT], ids=["srt", "vtt"])
def test_subtitles_give_what_is_said(tmp_path, content):
    assert text_of(tmp_path / "a.txt", content) == "（母）港のギター\n2024\n1 < 2 & 3\nはい\nはい"


def test_automatic_captions_give_each_line_once(tmp_path):
    cues = [
        " \n朝の<00:00:01.000><c>港</c>",
        "朝の港\n ",
        "朝の港\n舟が<00:00:03.000><c>出る</c>",
        "舟が出る",
    ]
    content = "WEBVTT\n" + "".join(f"\n00:00.000 --> 00:09.000\n{cue}\n" for cue in cues)
    assert text_of(tmp_path / "a.vtt", content) == "朝の港\n舟が出る"


@pytest.mark.parametrize(
    ("markup", "plain"),
    [
        (r'<w:fldSimple w:instr="EQ \* jc2 \o\ad(\s\up 9(うみ),海)"/>', "海へ"),
        ("<w:r><w:t>港</w:t><w:ptab/></w:r>", "港\tへ"),
        ("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>港</w:t></w:r></w:p><w:p>", "港へ"),
    ],
)
def test_word_fields_tabs_and_deleted_breaks(tmp_path, markup, plain):
    body = f"<w:document {WORD}><w:p>{markup}<w:r><w:t>へ</w:t></w:r></w:p><w:p/></w:document>"
    assert text_of(zipped(tmp_path / "a.docx", {"word/document.xml": body})) == plain + "\n"
