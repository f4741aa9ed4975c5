"""A pretrained Transformer, as a function from a word in its sentence to its hidden states."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from wordtide.change.evidence.quotes import Quote
from wordtide.errors import InputError, require
from wordtide.progress import track
from wordtide.vectors.space import Matrix

ENCODER = "FacebookAI/xlm-roberta-base"

_DEPTH = 5 / 12  # of the layers; more take longer, and tell senses apart no better
_WINDOW = 12  # subwords on each side
_CPU_BATCH, _GPU_BATCH = 16, 256


class _Window(NamedTuple):
    ids: list[int]
    own: list[int]  # the places of the word's subwords
    text: list[int]  # and of all but the special tokens


class Encoder:
    def __init__(self, name: str) -> None:
        self._torch, transformers = require("torch", "context"), require("transformers", "context")
        transformers.logging.set_verbosity_error()  # or it lists the layers that are left out
        transformers.logging.disable_progress_bar()
        try:
            config = transformers.AutoConfig.from_pretrained(name)
            self.layer = config.num_hidden_layers = max(1, round(_DEPTH * config.num_hidden_layers))
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
            model = transformers.AutoModel.from_pretrained(name, config=config, dtype=self._torch.float32)
        except (OSError, ValueError) as error:
            raise InputError(
                f"The encoder {name} could not be loaded: {str(error).splitlines()[0]} "
                "Its first use needs the network. Check the name and the connection, or download the model "
                "from Hugging Face elsewhere and give its folder with --encoder."
            ) from error
        if config.is_encoder_decoder or not self._tokenizer.is_fast:
            raise InputError(
                f"{name} is not an encoder with a fast tokenizer. Give one such as {ENCODER} with --encoder."
            )
        self.device = self._torch.accelerator.current_accelerator(check_available=True) or "cpu"
        self._model = model.eval().to(self.device)

    def states(self, quotes: Sequence[Quote]) -> Matrix:
        """(quotes, 2, dim): the mean of the word's own subwords, and that of its whole window."""
        windows = list(map(self._window, quotes))
        order = np.argsort([len(window.ids) for window in windows], kind="stable")  # so that few are padded
        size = _CPU_BATCH if self.device == "cpu" else _GPU_BATCH
        means = np.zeros((len(windows), 2, self._model.config.hidden_size), np.float32)
        for start in track(range(0, len(order), size), "Encoding uses"):
            rows = order[start : start + size]
            states = self._forward([windows[row].ids for row in rows])
            for row, subwords in zip(rows, states, strict=True):
                means[row] = subwords[windows[row].own].mean(axis=0), subwords[windows[row].text].mean(axis=0)
        return means

    def _window(self, quote: Quote) -> _Window:
        cut = self._tokenizer("".join(quote), return_offsets_mapping=True, return_special_tokens_mask=True)
        start, end = len(quote.left), len(quote.left) + len(quote.word)
        own = [at for at, (first, last) in enumerate(cut["offset_mapping"]) if first < end and last > start]
        own = own[:_WINDOW] or [0]  # a word of characters that the tokenizer drops
        near = range(own[0] - _WINDOW, own[-1] + _WINDOW + 1)
        is_special = cut["special_tokens_mask"]
        kept = [at for at in range(len(is_special)) if is_special[at] or at in near]
        text = [place for place, at in enumerate(kept) if not is_special[at] or at in own]
        return _Window([cut["input_ids"][at] for at in kept], [kept.index(at) for at in own], text)

    def _forward(self, batch: list[list[int]]) -> Any:
        longest, padding = max(map(len, batch)), self._tokenizer.pad_token_id or 0
        ids = [each + [padding] * (longest - len(each)) for each in batch]
        mask = [[1] * len(each) + [0] * (longest - len(each)) for each in batch]
        inputs = self._torch.tensor([ids, mask], device=self.device)
        with self._torch.inference_mode():
            return self._model(input_ids=inputs[0], attention_mask=inputs[1]).last_hidden_state.cpu().numpy()
