"""Made-up stand-ins for the files that the manual's examples take to be the reader's own.

An example may name any file that a pattern of `STAND_INS` matches. For another, add a pattern there.
"""

import bz2
import gzip
import hashlib
import os
import random
import threading
from fnmatch import fnmatch
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import product
from pathlib import Path

import pytest

from wordtide import neologisms
from wordtide.lexicon import bundled_lexicon, traits
from wordtide.reviews import Reviews

EXAMPLES = Path(__file__).parents[2] / "examples"
TOPICS = 14
LOANWORDS = {"イメージ": "image", "ホテル": "hotel", "テンション": "tension", "モデル": "model"}
COINED = [first + second for first, second in product("猫犬朝夜雨駅海山雲虹", "爆推沼盛映萌鬼神")]
SYLLABLES = [onset + vowel for onset, vowel in product("kmntw", "aiu")]
NATIVE = ["".join(parts) for parts in product(SYLLABLES, repeat=2)][::2]
DONOR = ["".join(parts) for parts in product(["fe", "lo", "ste", "dos"], repeat=3)]
LOANS = [word.replace("f", "p").replace("l", "r") for word in DONOR]
CLASSICAL = [
    (f"{who}、{what}を{verb}。", f"{person}は{what}を{modern}。")
    for (who, person), what, (verb, modern) in product(
        [("翁", "老人"), ("童", "子供"), ("女", "婦人"), ("僧", "お坊さん")],
        "文花舟",
        [("見けり", "見た"), ("見ず", "見ない"), ("待ちけり", "待った"), ("待たず", "待たない")],
    )
]


@cache
def glossary():
    """Real Japanese nouns, with an invented English word for each."""
    lexicon, wanted = bundled_lexicon(), traits.COMMON | traits.NOUN
    nouns = [word for word in lexicon.headwords if len(word) == 2 and min(word) >= "一"]
    nouns = sorted(word for word in nouns if lexicon.traits(word) & wanted == wanted)[::15][:440]
    glosses = ("".join(parts) for parts in product(SYLLABLES, repeat=3))
    return {"電話": "telephone", "発災": "disaster", **LOANWORDS, **dict(zip(nouns, glosses, strict=False))}


def topical(words, count, seed):
    """Lists of six words that share a topic."""
    chance = random.Random(seed)
    return [chance.sample(words[at % TOPICS :: TOPICS], 6) for at in range(count)]


def japanese(count=2000, seed=0):
    lines = topical([*glossary(), *COINED], count, seed)
    return ["{}は{}を見て、{}の{}が{}や{}に変わる。".format(*words) for words in lines]


def english(count=2000):
    return [" ".join(words) + "." for words in topical(list(glossary().values()), count, 1)]


def dated(separator):
    rows = [f"{year}{separator}{line}" for year in (1990, 2020) for line in japanese(seed=year)]
    return [f"year{separator}text", *rows]


def dump(lines):
    pages = (
        f"<page><title>{at}</title><ns>0</ns><revision><timestamp>2020-05-06T07:08:09Z</timestamp>"
        f"<text>{' '.join(lines[at : at + 100])}</text></revision></page>"
        for at in range(0, len(lines), 100)
    )
    return ["<mediawiki>", *pages, "</mediawiki>"]


def jmdict():
    entries = (
        f"<entry><r_ele><reb>{word}</reb></r_ele><sense><gloss>{gloss}</gloss></sense></entry>"
        if word in LOANWORDS
        else f"<entry><k_ele><keb>{word}</keb></k_ele><r_ele><reb>{bundled_lexicon().reading(word)}</reb>"
        f"</r_ele><sense><gloss>{gloss}</gloss></sense></entry>"
        for word, gloss in glossary().items()
    )
    return ["<JMdict>", *entries, "</JMdict>"]


def korean():
    words = ["핸들", *(chr(ord("가") + at) + "말" for at in range(len(glossary()) - 1))]
    return dict(zip(words, ["handle", *list(glossary().values())[1:]], strict=True))


def word_vectors(words, dim):
    """The same rows for any list of words, so that two languages line up."""
    chance = random.Random(0)
    rows = [" ".join([word, *(f"{chance.gauss():.2f}" for _ in range(dim))]) for word in words]
    return [f"{len(rows)} {dim}", *rows]


def labelled_words():
    return ["word,donor", *(f"{word}," for word in NATIVE), *(f"{word},spanish" for word in LOANS)]


def conll(label, count):
    chance = random.Random(0)
    sentences = ((*chance.sample(NATIVE, 2), chance.choice(LOANS)) for _ in range(count))
    return [f"{first}\tO\n{loan}\tB-{label}\n{last}\tO\n" for first, last, loan in sentences]


def cldf(folder):
    languages = {"Spanish": DONOR, "Yaqui": LOANS + NATIVE}
    forms = [
        f"{name}{at},{name},c{at},{word},{' '.join(word)}"
        for name, words in languages.items()
        for at, word in enumerate(words)
    ]
    borrowings = [f"{at},Yaqui{at},Spanish{at}" for at in range(len(LOANS))]
    write(folder / "forms.csv", ["ID,Language_ID,Parameter_ID,Form,Segments", *forms])
    write(folder / "borrowings.csv", ["ID,Target_Form_ID,Source_Form_ID", *borrowings])


def workbench_folder(reviews):
    text = write(Path("reviewed.txt"), japanese())
    reviews.parent.mkdir()
    with Reviews(reviews) as decisions:
        decisions.decide(COINED[0], "accept")
    neologisms.train(text, reviews.with_name("ranking"), reviews=reviews)


def example(name):
    return (EXAMPLES / name).read_text("utf-8").splitlines()


# (page, name, maker); the first match holds. A maker gives lines, which for a folder go in one file.
STAND_INS = [
    ("classical.md", "original.txt", lambda: [source for source, _ in CLASSICAL]),
    ("classical.md", "translation.txt", lambda: [modern for _, modern in CLASSICAL]),
    ("classical.md", "today.txt", lambda: [modern for _, modern in CLASSICAL]),
    ("classical.md", "*.tsv", lambda: ["source\ttarget", *map("\t".join, CLASSICAL)]),
    ("classical.md", "*.txt", lambda: example("classical.txt")),
    ("loans.md", "words.txt", lambda: ["kitab", "béliq"]),
    ("loans.md", "spanish.txt", lambda: DONOR),
    ("loans.md", "glove.txt", lambda: word_vectors(NATIVE, 8)[1:]),
    ("loans.md", "text.txt", lambda: [f"{NATIVE[0]} {LOANS[0]} {NATIVE[1]}."]),
    ("loans.md", "*.csv", labelled_words),
    ("loans.md", "spanish.tsv", lambda: ["word\tfrequency", *(f"{word}\t9" for word in NATIVE)]),
    ("loans.md", "*.tsv", lambda: ["word\tipa\tfrequency", *(f"{word}\t{word}\t9" for word in DONOR)]),
    ("loans.md", "news.conll", lambda: conll("eng", 100)),
    ("loans.md", "*.conll", lambda: conll("russian", 40)),
    ("loans.md", "*/", lambda: ["year\ttext", *(f"2020\t{line}" for line in example("uyghur.txt"))]),
    ("*", "*uyghur*.txt", lambda: example("uyghur.txt")),
    ("*", "*classical*.txt", lambda: example("classical.txt")),
    ("*", "古文.txt", lambda: example("classical.txt")),
    ("*", "*words.txt", lambda: ["発災", "推し活"]),
    ("*", "*.txt", lambda: example("essay.txt")),
    ("*", "JMdict*", jmdict),
    ("*", "jawiki*.bz2", lambda: dump(japanese(8000))),
    ("*", "enwiki*.bz2", lambda: dump(english(20_000))),  # each word is to pass --min-count 200
    ("*", "ko.vec", lambda: word_vectors(korean(), 16)),
    ("*", "en.vec", lambda: word_vectors(korean().values(), 16)),
    ("*", "ko-en.tsv", lambda: ["word\ttranslation", *map("\t".join, korean().items())]),
    ("*", "loans.tsv", lambda: ["loanword\tsource", "핸들\thandle"]),
    ("*", "*.tsv", lambda: dated("\t")),
    ("*", "*.csv*", lambda: dated(",")),
    ("*", "en-*/", english),
    ("*", "*earlier*/", lambda: japanese(seed=1)),
    ("*", "*/", japanese),
]
# These makers are given the path, and write for themselves.
BUILT = {"cldf/": cldf, "FOLDER/reviews.sqlite": workbench_folder}


def packed(name, lines):
    compress = {".gz": gzip.compress, ".bz2": bz2.compress}.get(Path(name).suffix, bytes)
    return compress("".join(f"{line}\n" for line in lines).encode())


def write(path, lines):
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(packed(path.name, lines))
    return path


def maker_of(page, name):
    matches = (make for pages, names, make in STAND_INS if fnmatch(page, pages) and fnmatch(name, names))
    return next(matches, None)


@pytest.fixture(scope="session")
def provide():
    """provide(page, name) makes the file in the working folder, if it is missing and has a stand-in."""

    def make(page, name):
        if os.path.lexists(name):  # unlike Path's, it takes any string
            return
        if name in BUILT:
            BUILT[name](Path(name))
        elif "/" not in name.rstrip("/") and (maker := maker_of(page, name)):
            write(Path(name, "text.txt") if name.endswith("/") else Path(name), maker())

    return make


@cache
def published(path):
    """What a publisher has at this path."""
    folder, _, name = path.rpartition("/")
    if not name:
        return b'<a href="2024-06-01/">'
    if name == "SHA256SUMS":
        part = f"{folder.split('/')[3]}-2024-06-01-p1p9.xml.bz2"
        return f"{hashlib.sha256(published(f'{folder}/{part}')).hexdigest()}  {part}\n".encode()
    return packed(name, maker_of("", name)())


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        body = published(self.path)
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="session")
def mirror():
    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
