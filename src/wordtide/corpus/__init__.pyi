from .building import build as build
from .building import open_corpus as open_corpus
from .concordance import search as search
from .corpus import Corpus as Corpus
from .store import Shard as Shard
from .store import date_text as date_text
from .summary import info as info
