"""The inner loop of skip-gram and CBOW with negative sampling (Mikolov et al. 2013).

A whole window shares its negatives (Ji et al. 2016), so that a step is a small matrix product:
(contexts, dim) by (dim, BLOCK). A block of output rows stays in registers while the contexts pass.
Rows are named by their address in memory.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordtide.compiled import inner, kernel
from wordtide.vectors.simd import (
    BYTES,
    LANES,
    add,
    fma,
    load,
    multiply,
    prefetch,
    sigmoid,
    six_sums,
    splat,
    store,
    subtract,
)

BLOCK = 6
LINE_END = -1
# CBOW waits on memory, so a negative serves again some words later, while its row is still in cache.
_CBOW_USES, _LAG = 4, 32
_BATCH = 512  # words whose negatives are drawn at a time
_PREFETCHES = BLOCK * BYTES // 64  # cache lines a register's width

Floats = NDArray[np.float32]
Ids = NDArray[np.int32]
Address = np.int64
Addresses = NDArray[np.int64]


@kernel()
def aligned_rows(rows: int, dim: int) -> Floats:
    """Zeros, with rows padded to whole registers and aligned to them."""
    width = -(-dim // LANES) * LANES
    spare = np.zeros(rows * width + 16, np.float32)
    start = (-np.int64(spare.ctypes.data) % 64) // 4
    return spare[start : start + rows * width].reshape(rows, width)


@kernel()
def alias_table(weights: NDArray[np.float64]) -> NDArray[np.uint32]:
    """Walker's table of (threshold, alias), to draw a negative with one memory access."""
    size = len(weights)
    scaled = weights * (size / weights.sum())
    table = np.empty((size, 2), np.uint32)
    table[:, 0] = 0xFFFFFFFF
    table[:, 1] = np.arange(size)
    small, large = list(np.flatnonzero(scaled < 1)), list(np.flatnonzero(scaled >= 1))
    while small and large:
        poor, rich = small.pop(), large.pop()
        table[poor, 0], table[poor, 1] = np.uint32(scaled[poor] * 0xFFFFFFFF), rich
        scaled[rich] -= 1 - scaled[poor]
        (small if scaled[rich] < 1 else large).append(rich)
    return table


@inner(inline="always")
def _random(state: np.uint64) -> tuple[np.uint64, np.uint64]:
    """SplitMix64: the next state and 64 random bits."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, bits ^ (bits >> np.uint64(31))


@inner(inline="always")
def _below(bits: np.uint64, limit: int) -> np.int64:
    return np.int64(((bits >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))


@kernel()
def subsample(tokens: Ids, starts: Addresses, rows: Ids, keep: NDArray[np.uint32], state: np.uint64) -> Ids:
    """The lines between `starts` as matrix rows, frequent words thinned, with LINE_END around each."""
    kept = np.empty(starts[-1] - starts[0] + len(starts), np.int32)
    kept[0] = LINE_END
    size = 1
    for line in range(len(starts) - 1):
        for token in tokens[starts[line] : starts[line + 1]]:
            state, bits = _random(state)
            kept[size] = rows[token]
            size += np.uint32(bits) < keep[token]
        kept[size] = LINE_END
        size += 1
    return kept[:size]


@inner(inline="always", error_model="numpy")
def _step(
    contexts: Addresses,
    count: int,
    plan: Addresses,
    block: int,
    labels: Any,
    rates: Any,
    gradients: Floats,
    row_bytes: int,
) -> None:
    """One gradient step of `count` context rows against the output rows in `plan[block]`."""
    p0, p1, p2 = plan[block, 0], plan[block, 1], plan[block, 2]
    p3, p4, p5 = plan[block, 3], plan[block, 4], plan[block, 5]
    slopes = np.int64(gradients.ctypes.data)
    zero = splat(0)
    for i in range(count):
        row = contexts[i]
        a = b = c = d = e = f = zero
        for at in range(0, row_bytes, BYTES):
            x = load(row + at)
            a, b, c = fma(x, load(p0 + at), a), fma(x, load(p1 + at), b), fma(x, load(p2 + at), c)
            d, e, f = fma(x, load(p3 + at), d), fma(x, load(p4 + at), e), fma(x, load(p5 + at), f)
        store(slopes + i * BYTES, six_sums(a, b, c, d, e, f))
    for i in range(count):
        store(slopes + i * BYTES, multiply(subtract(labels, sigmoid(load(slopes + i * BYTES))), rates))
    for at in range(0, row_bytes, BYTES):
        for j in range(_PREFETCHES):  # spread out, so that memory and arithmetic overlap
            prefetch(plan[block + 1, j + (at & 63) // BYTES * _PREFETCHES] + at)
        o0, o1, o2 = load(p0 + at), load(p1 + at), load(p2 + at)
        o3, o4, o5 = load(p3 + at), load(p4 + at), load(p5 + at)
        a = b = c = d = e = f = zero
        for i in range(count):
            x = load(contexts[i] + at)
            g = splat(gradients[i, 0])
            y, a = fma(g, o0, x), fma(g, x, a)
            g = splat(gradients[i, 1])
            y, b = fma(g, o1, y), fma(g, x, b)
            g = splat(gradients[i, 2])
            y, c = fma(g, o2, y), fma(g, x, c)
            g = splat(gradients[i, 3])
            y, d = fma(g, o3, y), fma(g, x, d)
            g = splat(gradients[i, 4])
            y, e = fma(g, o4, y), fma(g, x, e)
            g = splat(gradients[i, 5])
            y, f = fma(g, o5, y), fma(g, x, f)
            store(contexts[i] + at, y)
        store(p0 + at, add(load(p0 + at), a))  # loaded again, as a negative may be drawn twice
        store(p1 + at, add(load(p1 + at), b))
        store(p2 + at, add(load(p2 + at), c))
        store(p3 + at, add(load(p3 + at), d))
        store(p4 + at, add(load(p4 + at), e))
        store(p5 + at, add(load(p5 + at), f))


@inner(inline="always")
def _draw_outputs(
    plan: Addresses,
    words: Ids,
    negative: int,
    uses: int,
    table: NDArray[np.uint32],
    first: Address,
    row_bytes: int,
    state: np.uint64,
) -> np.uint64:
    """Fill the plan with each word's own output row, then its negatives."""
    slots = plan.reshape(-1)
    stride = (negative // BLOCK + 1) * BLOCK
    for position, word in enumerate(words):
        slots[position * stride] = first + max(word, 0) * row_bytes
        for slot in range(1, negative + 1):
            earlier = position - _LAG - slot % BLOCK  # each from another place, so that no set comes twice
            if earlier >= 0 and position // _LAG % uses:
                slots[position * stride + slot] = slots[earlier * stride + slot]
                if slots[position * stride + slot] != slots[position * stride]:
                    continue
            state, bits = _random(state)
            drawn = _below(bits, len(table))
            alias = np.int64(table[drawn, 1])
            drawn = drawn if np.uint32(bits) < table[drawn, 0] else alias
            if drawn == word:
                drawn = _below(bits * bits, len(table))
            slots[position * stride + slot] = first + drawn * row_bytes
    return state


@inner(inline="always")
def _average(contexts: Addresses, count: int, mean: Address, copy: Address, row_bytes: int) -> None:
    for at in range(0, row_bytes, BYTES):
        total = splat(0)
        for i in range(count):
            total = add(total, load(contexts[i] + at))
        total = multiply(total, splat(1 / count))
        store(mean + at, total)
        store(copy + at, total)


@inner(inline="always")
def _pass_back(contexts: Addresses, count: int, mean: Address, copy: Address, row_bytes: int) -> None:
    """Give every context row the change that the step made to their mean."""
    for at in range(0, row_bytes, BYTES):
        change = subtract(load(mean + at), load(copy + at))
        for i in range(count):
            store(contexts[i] + at, add(load(contexts[i] + at), change))


@kernel(error_model="numpy")
def train_words(
    words: Ids,
    inputs: Floats,
    outputs: Floats,
    table: NDArray[np.uint32],
    window: int,
    negative: int,
    cbow: bool,
    first_rate: float,
    last_rate: float,
    state: np.uint64,
) -> None:
    """One pass over what `subsample` gave, the learning rate falling from the first to the last."""
    row_bytes = inputs.strides[0]
    first_input, first_output = np.int64(inputs.ctypes.data), np.int64(outputs.ctypes.data)
    blocks, uses = negative // BLOCK + 1, _CBOW_USES if cbow else 1
    scratch = aligned_rows(3, inputs.shape[1])
    mean = np.int64(scratch.ctypes.data)
    copy, padding = mean + row_bytes, mean + 2 * row_bytes
    lanes = aligned_rows(2 * blocks, LANES)  # for each block: its labels, and 1 where it has a real row
    lanes[0, 0] = 1
    for slot in range(negative + 1):
        lanes[slot // BLOCK * 2 + 1, slot % BLOCK] = 1
    gradients = aligned_rows(2 * window, LANES)
    contexts, predictors = np.empty(2 * window, np.int64), np.full(2 * window, mean)
    plan = np.full((_BATCH * blocks + 1, BLOCK), padding)
    for batch in range(0, len(words), _BATCH):
        state = _draw_outputs(
            plan, words[batch : batch + _BATCH], negative, uses, table, first_output, row_bytes, state
        )
        rate = splat(first_rate + (last_rate - first_rate) * batch / len(words))
        for position in range(batch, min(batch + _BATCH, len(words))):
            entering = max(words[min(position + window + 1, len(words) - 1)], 0)
            for at in range(0, row_bytes, 64):
                prefetch(first_input + entering * row_bytes + at)
            if words[position] == LINE_END:
                continue
            state, bits = _random(state)
            reach, count = 1 + _below(bits, window), 0
            for direction in (-1, 1):
                for distance in range(1, reach + 1):
                    word = words[position + direction * distance]
                    if word == LINE_END:
                        break
                    contexts[count] = predictors[count] = first_input + word * row_bytes
                    count += 1
            if count == 0:
                continue
            if cbow:
                _average(contexts, count, mean, copy, row_bytes)
                predictors[0] = mean
            for block in range(blocks):
                labels = np.int64(lanes.ctypes.data) + 2 * block * BYTES
                rates = multiply(load(labels + BYTES), rate)
                planned = (position - batch) * blocks + block
                _step(
                    predictors, 1 if cbow else count, plan, planned, load(labels), rates, gradients, row_bytes
                )
            if cbow:
                _pass_back(contexts, count, mean, copy, row_bytes)
    scratch[:] = lanes[0, 0]  # Numba frees an array after its last use by name, and these are used by address
