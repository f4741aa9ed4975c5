"""Space-delimited words to ids in one pass over the bytes, six times as fast as a dict."""

import numpy as np
from numpy.typing import NDArray

from wordtide.compiled import kernel
from wordtide.languages.tokens import Encoded

_FIRST_BITS = 18
_SPACE, _TAB, _LINE_FEED, _RETURN = b" \t\n\r"


def number_words(text: str) -> Encoded:
    """Splits at ASCII white space only, as word2vec does."""
    data = np.frombuffer(text.encode() + b"\n", np.uint8)
    ids = np.empty(len(data) // 2, np.int32)
    line_ends = np.empty(np.count_nonzero(data == _LINE_FEED), np.int64)
    words = np.empty_like(data)
    bits = _FIRST_BITS
    while (size := _number(data, bits, ids, line_ends, words)) < 0:
        bits += 2
    return Encoded(words[:size].tobytes().decode().split(" ")[:-1], ids[: line_ends[-1]], line_ends)


@kernel()
def _number(
    data: NDArray[np.uint8],
    bits: int,
    ids: NDArray[np.int32],
    line_ends: NDArray[np.int64],
    words: NDArray[np.uint8],
) -> int:
    """Fill the last three; return the size of `words`, or -1 if 2**bits slots are too few."""
    slots = np.full(1 << bits, -1, np.int32)
    starts = np.zeros(len(slots) // 2 + 1, np.int64)  # of each word in `words`, where a space follows it
    distinct = tokens = lines = start = 0
    code = np.uint64(0)
    for end in range(len(data)):
        byte = data[end]
        if byte > _SPACE or not (byte == _SPACE or _TAB <= byte <= _RETURN):
            code = (code ^ np.uint64(byte)) * np.uint64(0x9E3779B97F4A7C15)
            continue
        length = end - start
        if length:
            slot = np.int64(code >> np.uint64(64 - bits))
            while slots[slot] >= 0:
                word = slots[slot]
                at, same = starts[word], 0
                if starts[word + 1] - at == length + 1:
                    while same < length and words[at + same] == data[start + same]:
                        same += 1
                if same == length:
                    break
                slot = (slot + 1) & (len(slots) - 1)
            if slots[slot] < 0:
                if distinct + 1 == len(starts):
                    return -1
                slots[slot] = distinct
                at = starts[distinct]
                for offset in range(length):
                    words[at + offset] = data[start + offset]
                words[at + length] = _SPACE
                starts[distinct + 1] = at + length + 1
                distinct += 1
            ids[tokens] = slots[slot]
            tokens += 1
        if byte == _LINE_FEED:
            line_ends[lines] = tokens
            lines += 1
        start, code = end + 1, np.uint64(0)
    return int(starts[distinct])
