import bz2
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordtide import InputError
from wordtide.files import Document, limits, read_conllu, read_documents
from wordtide.files.aozora import strip_notation
from wordtide.files.conllu import conllu_documents
from wordtide.files.webpage import html_document
from wordtide.languages import normalise

AOZORA = """坂の町
無名氏

-------------------------------------------------------
【テキスト中に現れる記号について】
《》：ルビ
-------------------------------------------------------

［＃ここから２字下げ］
古い｜洋燈《ランプ》に灯《ひ》をともす［＃「ともす」に傍点］。
［＃ここで字下げ終わり］


底本：「坂の町」サンプル文庫
"""


def texts(path):
    return [document.text for document in read_documents(path)]


def test_aozora_zip_as_downloaded(tmp_path):
    with zipfile.ZipFile(tmp_path / "work.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("saka.txt", AOZORA.replace("\n", "\r\n").encode("cp932"))
        archive.writestr("figure.png", bytes(100))
        archive.writestr("__MACOSX/saka.txt", "resource fork")
    assert texts(tmp_path / "work.zip") == ["坂の町\n無名氏\n\n古い洋燈に灯をともす。"]


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("※［＃「てへん＋劣」、第3水準1-84-77］《も》ぐ", "挘ぐ"),
        ("※［＃「やまいだれ＋隱」、第4水準2-81-77］", "癮"),
        ("※［＃「口＋世」、U+546D、135-7］", "呭"),
        ("※［＃「土へん＋奇」、135-7］", "〓"),
        ("挘［＃「※［＃「てへん＋劣」、第3水準1-84-77］」に傍点］", "挘"),
        ("※［＃始め二重山括弧、1-1-52］題※［＃終わり二重山括弧、1-1-53］", "《題》"),
        ("〔cafe'〕と〔note〕", "caféと〔note〕"),
        ("とき／″＼、そろ／＼、すゞし", "ときどき、そろそろ、すずし"),
    ],
)
def test_aozora_notation(written, plain):
    assert normalise(strip_notation(written)).text == plain


@given(
    st.lists(
        st.tuples(st.text("漢字かな", min_size=1), st.sampled_from(["{}", "｜{}《よみ》", "{}［＃注］"]))
    )
)
def test_notation_never_takes_text_with_it(parts):
    assert strip_notation("".join(form.format(word) for word, form in parts)) == "".join(w for w, _ in parts)


def test_works_joined_into_one_file_are_all_read(tmp_path):
    closed = AOZORA + "\n入力、校正、制作にあたったのは、ボランティアの皆さんです。\n"
    (tmp_path / "a.txt").write_text(closed + AOZORA + AOZORA + "\n" + "続く。\n" * 99, encoding="utf-8")
    (text,) = texts(tmp_path / "a.txt")
    assert (text.count("洋燈に灯を"), text.count("続く"), text.count("サンプル")) == (3, 99, 0)


def test_title_brackets_in_ordinary_text_are_not_ruby(tmp_path):
    (tmp_path / "a.txt").write_text("名画《夜の街》を見た＼(^o^)／＼", encoding="utf-8")
    assert texts(tmp_path / "a.txt") == ["名画《夜の街》を見た＼(^o^)／＼"]


def conllu_line(number, form, misc="_"):
    return "\t".join([str(number), form, *"_______", misc])


def test_conllu_skips_comments_ranges_and_empty_nodes(tmp_path):
    rows = [
        ("1-2", "can't"),
        (1, "ca"),
        (2, "n't"),
        ("2.1", "pay"),
        (3, "#"),
        (4, "1 000", "SpaceAfter=No"),
        (5, "."),
    ]
    path = tmp_path / "a.conllu"
    path.write_text("\n".join(["# text = x", *(conllu_line(*row) for row in rows)]))
    assert list(read_documents(path)) == [
        Document("ca n't # 1 000.", str(path), tokens="ca\tn't\t#\t1 000\t.")
    ]
    path.write_text("# text = x\n1\ta\tb\n")
    with pytest.raises(InputError, match="line 2: expected 10 columns, found 3"):
        list(read_conllu(path))


@given(st.lists(st.lists(st.text("a#-.1語", min_size=1), min_size=1), min_size=1))
def test_conllu_tokens_come_back(sentences):
    lines = [
        line for forms in sentences for line in [*(conllu_line(*row) for row in enumerate(forms, 1)), ""]
    ]
    (document,) = conllu_documents(lines, "a")
    assert [line.split("\t") for line in document.tokens.split("\n")] == sentences


def test_html_keeps_what_a_reader_sees():
    page = """<!DOCTYPE html><head><title>Title</title><meta name=date content=2021-03-04></head>
    <nav>メニュー</nav><h1>見出し</h1><p>古い<b>ギ</b>ター
    を<ruby>弾<rp>(</rp><rt>ひ</rt><rp>)</rp></ruby>く<!-- x --><br>fish &amp;
    chips<script>let a = "<p>";</script> here<p hidden>隠す<table><td>a<td>b</table><pre>c\nd</pre>"""
    expected = "見出し\n古いギターを弾く\nfish & chips here\na\nb\nc\nd"
    assert html_document(page, "a") == Document(expected, "a", "2021-03-04")


def test_tei_and_epub_are_read_and_other_xml_is_refused(tmp_path):
    path = tmp_path / "a.xml"
    path.write_text(
        '<?xml version="1.0"?><TEI><teiHeader><p>x</p></teiHeader><text><l>One</l><l>Two</l></text></TEI>'
    )
    assert texts(path) == ["One\nTwo"]
    path.write_text('<?xml version="1.0"?><settings/>')
    with pytest.raises(InputError, match="XML other than"):
        texts(path)
    with zipfile.ZipFile(tmp_path / "a.epub", "w") as book:
        for name in ["mimetype", "META-INF/container.xml", "style.css", "one.xhtml"]:
            book.writestr(name, "<p>One</p>")
    assert texts(tmp_path / "a.epub") == ["One"]


def test_html_is_never_cut_short_in_silence():
    try:
        assert html_document("<div>" * 5000 + "deep", "a").text == "deep"
    except InputError as error:
        assert "nested" in str(error)


def test_docx_with_tables_ruby_and_tracked_changes(tmp_path):
    import docx
    from docx.oxml import parse_xml
    from docx.oxml.ns import nsdecls

    document = docx.Document()
    paragraph = document.add_paragraph("朝の")
    for markup in [
        "<w:r {}><w:ruby><w:rt><w:r><w:t>うみ</w:t></w:r></w:rt>"
        "<w:rubyBase><w:r><w:t>海</w:t></w:r></w:rubyBase></w:ruby></w:r>",
        "<w:del {}><w:r><w:delText>に</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>へ</w:t></w:r></w:ins>",
    ]:
        paragraph._p.append(parse_xml(markup.format(nsdecls("w"))))
    document.add_table(1, 1).cell(0, 0).text = "ボート"
    document.save(tmp_path / "a.docx")
    assert texts(tmp_path / "a.docx") == ["朝の海へ\nボート"]


def write_pdf(path, content):
    from pypdf import PdfWriter
    from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

    def dictionary(**entries):
        named = {
            key: NameObject(value) if isinstance(value, str) else value for key, value in entries.items()
        }
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in named.items()})

    writer, stream = PdfWriter(), DecodedStreamObject()
    stream.set_data(content)
    font = dictionary(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
    page = writer.add_blank_page(200, 200)
    page.update(dictionary(Resources=dictionary(Font=dictionary(F=font))))
    page.replace_contents(stream)
    writer.write(path)


def test_pdf_with_and_without_a_text_layer(tmp_path):
    write_pdf(tmp_path / "a.pdf", b"BT /F 12 Tf 20 100 Td (A quiet harbour) Tj ET")
    assert texts(tmp_path / "a.pdf") == ["A quiet harbour"]
    write_pdf(tmp_path / "a.pdf", b"")
    with pytest.raises(InputError, match="no text layer"):
        texts(tmp_path / "a.pdf")


def test_a_zip_that_unpacks_too_far_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "EXPANSION_FREE_BYTES", limits.MB)
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(2 * limits.MB))
    with pytest.raises(InputError, match="times its size"):
        texts(tmp_path / "a.docx")


def test_tatoeba_export(tmp_path):
    (tmp_path / "jpn_sentences.tsv.bz2").write_bytes(bz2.compress("12\tjpn\tおはよう。\n".encode()))
    assert list(read_documents(tmp_path)) == [Document("おはよう。", "Tatoeba 12")]
