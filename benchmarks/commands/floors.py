"""The least that a Python script must do with each input, or what a peer does. None of it uses wordtide.

Run as `floors.py NAME ARGUMENT...`. Every floor starts Python and NumPy.
"""

import re
import sys
from collections import Counter
from pathlib import Path

import numpy  # noqa: F401


def read(*files):
    return [line for file in files for line in Path(file).read_text("utf-8").splitlines()]


def words(*files):
    return Counter(word for line in read(*files) for word in re.findall(r"\w+", line.lower()))


def fugashi(*files):
    from fugashi import Tagger

    tagger = Tagger()
    return Counter(node.surface for line in read(*files) for node in tagger(line))


def both_tokenised(japanese, english):
    return fugashi(japanese), words(english)


def gensim_train(text):
    from gensim.models import Word2Vec

    options = {"vector_size": 100, "epochs": 1, "sg": 1, "sample": 1e-4, "workers": 2}
    Word2Vec(corpus_file=text, **options).wv.save_word2vec_format("out/gensim.bin", binary=True)


def gensim_near(file, word):
    from gensim.models import KeyedVectors

    return KeyedVectors.load_word2vec_format(file).most_similar(word)


def gensim_convert(file):
    from gensim.models import KeyedVectors

    KeyedVectors.load_word2vec_format(file).save_word2vec_format("out/gensim.bin", binary=True)


def sklearn_ngrams(table):
    """Logistic regression on character n-grams: the usual baseline for telling loans from native words."""
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.linear_model import LogisticRegression

    forms, labels = zip(*(line.split("\t") for line in read(table)[1:]), strict=True)
    LogisticRegression().fit(
        TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4)).fit_transform(forms), labels
    )


def urllib(address):
    import gzip
    from urllib.request import urlretrieve

    urlretrieve(address, "out/download.gz")
    gzip.decompress(Path("out/download.gz").read_bytes())


def fastapi():
    """A server with one empty page."""
    import socket

    import uvicorn
    from fastapi import FastAPI

    app = FastAPI()
    app.get("/")(lambda: "")
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", file=sys.stderr, flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
