import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

pytest.importorskip("torch")

import torch

from wordtide import InputError, classical, vectors
from wordtide.classical.paper import training
from wordtide.classical.paper.beam import translate_words
from wordtide.classical.paper.lstm import BEGIN, END, PAD, EncoderDecoder, vocabulary
from wordtide.classical.paper.presets import Preset
from wordtide.classical.paper.training import model_from, train_lstm
from wordtide.models import BUNDLED

TOY = Preset(16, 32, 2, 10, 5, rate=0.02, validate_every=60, steps=120, batch=12, dropout=0.05, beam=3)
PAIRS = [
    (list(old), list(old.translate(str.maketrans("あいう", "山川海"))))
    for old in ("あい", "いう", "うあい", "いあ", "うう")
]


def test_the_lstm_learns_and_an_ensemble_agrees(tmp_path):
    selected = train_lstm(PAIRS * 4, PAIRS, TOY, tmp_path / "run")
    models = [model_from(TOY, each.weights) for each in selected]
    sources, targets = map(list, zip(*PAIRS, strict=True))
    assert translate_words(models[:1], [*sources, []]) == [*targets, []]
    assert translate_words(models, sources) == targets


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    short = replace(TOY, validate_every=4, steps=8)
    train_lstm(PAIRS * 4, PAIRS, replace(short, steps=4), tmp_path / "broken")
    resumed, whole = (train_lstm(PAIRS * 4, PAIRS, short, tmp_path / name) for name in ("broken", "whole"))
    assert sorted(each.step for each in resumed) == [4, 8]
    for first, second in zip(resumed, whole, strict=True):
        np.testing.assert_allclose(
            first.weights["weights.score.weight"], second.weights["weights.score.weight"]
        )
    with pytest.raises(InputError, match="other data or settings"):
        train_lstm(PAIRS, PAIRS, short, tmp_path / "whole")


@pytest.mark.parametrize(("patience", "validations"), [(1, 3), (2, 6), (0, 7)])
def test_training_stops_when_dev_bleu_does_not_rise(tmp_path, monkeypatch, patience, validations):
    scores = [1.0, 3.0, 2.0, 4.0, 2.0, 1.0, 0.0]
    left = iter(scores)
    monkeypatch.setattr(training, "_dev_bleu", lambda *_: next(left))
    preset = replace(TOY, validate_every=2, steps=14, patience=patience)
    for _ in range(2):  # a run that has stopped stays stopped
        best = train_lstm(PAIRS, PAIRS, preset, tmp_path / "run")[0]
    assert list(left) == scores[validations:]
    assert best[:2] == ((3.0, 4) if patience == 1 else (4.0, 8))


def untrained(seed):
    torch.manual_seed(seed)
    model = EncoderDecoder(TOY, *(vocabulary(side, 10) for side in zip(*PAIRS, strict=True)))
    for parameter in model.parameters():
        torch.nn.init.normal_(parameter, 0, 0.7)
    return model.eval()


@torch.no_grad()
def mean_log_probability(models, source, ids):
    each = []
    for model in models:
        memory, state = model.encode([source])
        each.append([])
        for previous, word in zip([BEGIN, *ids], [*ids, END], strict=True):
            state = model.step(model.target_embedding.weight[[previous]], state, memory)
            each[-1].append(model.generate(state.attentional).softmax(1)[0, word].item())
    return np.log(np.mean(each, axis=0)).mean()


@pytest.mark.parametrize("members", [1, 3])
def test_a_wide_beam_finds_the_likeliest_translation(members):
    models = [untrained(seed) for seed in range(members)]
    words = models[0].target_words
    writable = set(range(len(words))) - {PAD, BEGIN, END}
    sources = [source for source, _ in PAIRS]
    for source, found in zip(sources, translate_words(models, sources, beam=4, limits=[1] * 5), strict=True):
        candidates = [(), *product(writable)]
        best = max(candidates, key=lambda ids: mean_log_probability(models, source, ids))
        assert found == [words[index] for index in best]


def test_padding_changes_no_loss_and_no_translation():
    model, chance = untrained(0), random.Random(0)
    sources = [chance.choices("あいう", k=chance.randint(1, 6)) for _ in range(8)]
    targets = [chance.choices("山川海", k=chance.randint(1, 6)) for _ in range(8)]
    alone = [model.loss([source], [target]).item() for source, target in zip(sources, targets, strict=True)]
    assert model.loss(sources, targets).item() == pytest.approx(np.mean(alone), rel=1e-4)
    assert translate_words([model], sources) == [translate_words([model], [each])[0] for each in sources]


def test_a_training_step_never_reads_from_the_device():
    """The meta device holds no values, so it refuses whatever would make the host wait for a GPU."""
    model = untrained(0).train().to("meta")
    loss = model.loss([["あ", "い"], ["う", "あ"]], [["山"], ["川", "海"]])
    loss.backward()
    assert {each.grad.device.type for each in model.parameters()} == {"meta"}


def write(path, lines):
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
    return path


def test_adapted_vectors_grow_period_by_period_and_start_both_embeddings(tmp_path):
    texts = {"today": "山を見た。", "meiji": "山を見たり。", "heian": "舟を見けり。"}
    today, *periods = (write(tmp_path / f"{name}.txt", [line] * 20) for name, line in texts.items())
    rows = classical.adapt(periods, tmp_path / "adapted", contemporary=today, dim=TOY.embedding).rows
    stages = {row["period"]: vectors.load(row["vectors"]) for row in rows}
    assert set(stages["contemporary"].words) == {"山", "を", "見", "た", "。"}  # as written, not lemmas
    assert set(stages["meiji"].words) - set(stages["contemporary"].words) == {"たり"}
    assert set(stages["heian"].words) - set(stages["meiji"].words) == {"舟", "けり"}
    later = classical.adapt(periods[1], tmp_path / "later", vectors=tmp_path / "adapted/meiji")
    assert [(row["period"], row["words"]) for row in later] == [("heian", 8)]

    model = EncoderDecoder(TOY, vocabulary([["けり"]], 10), vocabulary([["た"]], 10))
    model.use_vectors(stages["heian"])
    assert model.source_embedding.weight[-1].tolist() == stages["heian"]["けり"].tolist()
    assert model.target_embedding.weight[-1].tolist() == stages["heian"]["た"].tolist()


def test_adapt_refuses_before_it_trains(tmp_path):
    text, english = write(tmp_path / "edo.txt", ["舟なり。"]), write(tmp_path / "heian.txt", ["A boat."])
    for periods, options, message in [
        ([text], {}, "either --contemporary"),
        ([text, text], {"contemporary": text}, "a name of its own"),
        ([text, english], {"contemporary": text}, "no Japanese in the text for heian"),
    ]:
        with pytest.raises(InputError, match=message):
            classical.adapt(periods, tmp_path / "adapted", **options)
    assert not (tmp_path / "adapted").exists()


def test_the_best_system_runs_from_the_command_line(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pairs = {"僧ありけり。": "坊主がいた。", "舟を見ず。": "ボートを見ない。", "文なり。": "手紙だ。"}
    rows = [f"{source}\t{target}" for source, target in pairs.items()]
    write(tmp_path / "pairs.tsv", ["source\ttarget", *rows * 10])
    write(tmp_path / "today.txt", [*pairs.values()] * 10)
    for period in ("meiji", "heian"):
        write(tmp_path / f"{period}.txt", [*pairs] * 5)

    def run(command):
        done = cli("classical", *command.split())
        assert done.status == 0, done.err
        return done.out

    run("adapt meiji.txt heian.txt --contemporary today.txt --dim 100 -o adapted")
    for period in ("meiji", "heian"):
        run(f"train pairs.tsv -o {period} --method lstm --preset tiny --steps 50 --vectors adapted/{period}")
    assert run("translate heian.txt --model meiji --model heian").split() == [*pairs.values()] * 5
    assert "all\t\t30\t100.0" in run("eval pairs.tsv --model meiji --model heian --format tsv")
    assert (
        classical.translate_text("舟を見ず。\n\n文なり。", model="heian").text()
        == "ボートを見ない。\n\n手紙だ。"
    )

    write(tmp_path / "other.tsv", ["source\ttarget", *rows[:1] * 20])
    run("train other.tsv -o other --method lstm --preset tiny --steps 1")
    for other, message in (("other", "different vocabularies"), (BUNDLED / "classical", "cannot join")):
        with pytest.raises(InputError, match=message):
            classical.translate_text("文なり。", model=["heian", other])
