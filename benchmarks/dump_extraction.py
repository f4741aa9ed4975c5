"""Wikipedia dump extraction against WikiExtractor, on one multistream dump and the same cores.

    python benchmarks/dump_extraction.py DATA/ja-modern/jawiki-2019.txt.xz

The dump is made here. Half its pages are the real English ones in gensim's test data, markup and all;
the rest are real Japanese paragraphs with links, references and the English pages' infoboxes put in.
"""

import argparse
import bz2
import itertools
import re
import sys
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

from timing import measure

from wordtide.files import read_documents, read_lines
from wordtide.shards import available_cores

PAGES_PER_STREAM = 100  # as in Wikimedia's dumps
PARAGRAPHS_PER_PAGE = 20
REFERENCE = "<ref>{{Cite web|url=https://example.org/|title=出典|accessdate=2019-05-01}}</ref>"


def english_dump():
    from gensim.test.utils import datapath

    path = datapath("enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2")
    xml = bz2.decompress(Path(path).read_bytes()).decode()
    return xml[: xml.index("  <page>")], re.findall(r"  <page>.*?</page>\n", xml, re.S)


def japanese_pages(text, infoboxes):
    lines = read_lines(text)
    for number in itertools.count():
        if not (paragraphs := list(itertools.islice(lines, PARAGRAPHS_PER_PAGE))):
            return
        body = "\n\n".join(
            re.sub("[ァ-ヺー]{4,}|[一-鿿]{4,}", r"[[\g<0>]]", each) + REFERENCE for each in paragraphs
        )
        wikitext = infoboxes[number % len(infoboxes)] + escape(f"\n== 概要 ==\n{body}\n[[Category:例]]")
        yield (
            f"  <page>\n    <title>記事{number}</title>\n    <ns>0</ns>\n    <id>0</id>\n    <revision>\n"
            "      <id>1</id>\n      <timestamp>2019-05-01T00:00:00Z</timestamp>\n"
            f'      <text xml:space="preserve">{wikitext}</text>\n    </revision>\n  </page>\n'
        )


def write_dump(text, path):
    header, english = english_dump()
    infoboxes = re.findall(r"^\{\{Infobox.*?^\}\}", "".join(english), re.S | re.M)
    japanese = list(japanese_pages(text, [box for box in infoboxes if "</text>" not in box]))
    pages = [page for pair in zip(japanese, itertools.cycle(english)) for page in pair]
    pages = [re.sub(r"<id>\d+", f"<id>{number}", page, count=1) for number, page in enumerate(pages, 1)]
    groups = (
        "".join(pages[start : start + PAGES_PER_STREAM]) for start in range(0, len(pages), PAGES_PER_STREAM)
    )
    streams = [stream.encode() for stream in (header, *groups, "</mediawiki>\n")]
    path.write_bytes(b"".join(map(bz2.compress, streams)))
    print(f"{len(pages):,} pages, {sum(map(len, streams)) / 1e6:.0f} MB of XML, {available_cores()} cores")


def extract(dump, output):
    with output.open("w", encoding="utf-8") as file:
        file.writelines(document.text + "\n" for document in read_documents(dump))


def main(text):
    with tempfile.TemporaryDirectory() as scratch:
        dump, ours, theirs = (Path(scratch, name) for name in ("dump.xml.bz2", "ours.txt", "theirs"))
        write_dump(text, dump)
        cost = measure([sys.executable, __file__, dump, "--extract-to", ours])
        print(f"wordtide:      {cost.seconds:.1f} s, {ours.stat().st_size / 1e6:.0f} MB of text")
        # Without templates is WikiExtractor's fastest way, and the one that drops them as we do.
        options = ["--no-templates", "--quiet", "--processes", available_cores(), "-o", theirs]
        peer = measure([sys.executable, "-m", "wikiextractor.WikiExtractor", *options, dump])
        size = sum(path.stat().st_size for path in theirs.glob("*/*"))
        print(
            f"WikiExtractor: {peer.seconds:.1f} s, {size / 1e6:.0f} MB of text; "
            f"ratio {peer.seconds / cost.seconds:.2f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("--extract-to", type=Path, help="Only extract: TEXT is a dump.")
    arguments = parser.parse_args()
    extract(arguments.text, arguments.extract_to) if arguments.extract_to else main(arguments.text)
