import string
import sys

import pytest

from wordtide import InputError, change

torch = pytest.importorskip("torch")
transformers = pytest.importorskip("transformers")


@pytest.fixture(scope="module")
def encoder(tmp_path_factory):
    """One layer that adds to each subword the mean of them all; a word's first letter is its topic."""
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    folder, letters = tmp_path_factory.mktemp("encoder"), string.ascii_lowercase
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{letter}" for letter in letters)]
    cutter = Tokenizer(models.WordPiece({piece: at for at, piece in enumerate(pieces)}, unk_token="[UNK]"))
    cutter.pre_tokenizer = pre_tokenizers.Whitespace()
    cutter.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    transformers.PreTrainedTokenizerFast(tokenizer_object=cutter, pad_token="[PAD]").save_pretrained(folder)
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 4}
    torch.manual_seed(0)
    model = transformers.BertModel(transformers.BertConfig(vocab_size=len(pieces), **sizes))
    attention = model.encoder.layer[0].attention
    with torch.no_grad():
        model.embeddings.position_embeddings.weight.zero_()
        model.embeddings.token_type_embeddings.weight.zero_()
        attention.self.value.weight.copy_(3 * torch.eye(64))
        attention.output.dense.weight.copy_(torch.eye(64))
    model.save_pretrained(folder)
    return str(folder)


def test_listed_words_are_scored_and_senses_are_gained_and_lost(dated, encoder):
    result = change.rank(dated, span=10, method="context", encoder=encoder, words=["cax", "absent", "mouse"])
    mouse, steady, absent = result.rows
    assert (mouse["word"], mouse["verdict"], mouse["since"]) == ("mouse", "changed", "1980–1989")
    assert [{name[2] for name in mouse[turn]} for turn in ("lost", "gained")] == [{"a"}, {"b"}]
    assert (steady["verdict"], steady["gained"]) == ("stable", [])
    assert mouse["change"] > 2 * steady["change"]
    assert (absent["verdict"], absent["change"]) == ("too little evidence", None)
    assert (result.settings["encoder"], result.settings["shuffled_by"]) == (encoder, "passage")


def test_a_score_does_not_depend_on_the_other_words(dated, encoder):
    alone, among = (
        change.rank(dated, method="context", encoder=encoder, words=words, uses=200)[0]
        for words in (["mouse"], ["cax", "mouse", "dbx"])
    )
    assert alone["word"] == among["word"]
    assert alone["change"] == pytest.approx(among["change"], abs=1e-4)


def test_without_words_the_best_candidates_are_judged(cli, dated, encoder):
    options = "--method", "context", "--encoder", encoder, "--uses", 20
    _, *rows = cli("change", "rank", dated, *options, "--candidates", 5, "--format", "tsv").out.splitlines()
    assert len(rows) == 5 and rows[0].startswith("mouse\t")
    shown = cli("change", "show", "mouse,absent", dated, *options).out
    assert "Gained: sense" in shown and "【mouse】" in shown and "absent: does not occur" in shown


def test_an_encoder_that_cannot_be_had_says_what_to_do(dated, tmp_path):
    with pytest.raises(InputError, match=r"needs the network.*give its folder"):
        change.rank(dated, method="context", encoder=str(tmp_path))


def test_a_missing_extra_says_how_to_install_it(dated, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(InputError, match=r"pip install \"wordtide\[context\]\""):
        change.rank(dated, method="context")
