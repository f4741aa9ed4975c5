from .api import translate as translate
from .api import translate_text as translate_text
from .evaluation import eval as eval
from .paper.embeddings import adapt as adapt
from .parsing.api import parse as parse
from .parsing.api import parse_text as parse_text
from .sentence_alignment import align as align
from .training import train as train
