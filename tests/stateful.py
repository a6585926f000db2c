"""Models that change as they are called. Each table's values make a fresh one."""

import collections
import dataclasses
import functools
import itertools
import random
import types

import numpy as np
import torch
from support import DEVICE
from torch import nn

TOTAL = 0


def seeded(make):
    global TOTAL
    TOTAL = 0
    torch.manual_seed(0), random.seed(0), np.random.seed(0)
    model = make()
    return model.to(DEVICE) if isinstance(model, nn.Module) else model


def calls(model):
    with torch.no_grad():
        return [model(torch.full((rows, 3), rows / 2, device=DEVICE)) for rows in (4, 4, 11, 2)]


class Model(nn.Module):
    def __init__(self, step, **attributes):
        super().__init__()
        self.step = step
        self.register_buffer("level", torch.zeros(3))
        self.gain = nn.Parameter(torch.ones(3))
        vars(self).update({name: make() for name, make in attributes.items()})

    def forward(self, x):
        return self.step(self, x)


def having(**attributes):
    return lambda step: functools.partial(Model, step, **attributes)


def zeros():
    return torch.zeros(3, device=DEVICE)


def nothing():
    return None


@dataclasses.dataclass(slots=True)
class Slotted:
    count: int = 0


@having()
def buffer(self, x):
    self.level = self.level * 0.5 + x.sum(0) + 1
    return x + self.level


@having()
def parameter_data(self, x):
    self.gain.data = self.gain.data * 2
    return x * self.gain


@having(last=zeros)
def previous_input(self, x):
    change, self.last = x - self.last, x.mean(0)
    return change


@having(mean=nothing)
def first_input(self, x):
    if self.mean is None:
        self.mean = x.mean()
    return x - self.mean


@having(is_first=lambda: True)
def first_call(self, x):
    gain, self.is_first = 2 if self.is_first else 1, False
    return x * gain


@having(count=int)
def late_counter(self, x):
    self.count += 1
    return x * (2 if self.count % 5000 == 0 else 1)


@having(longest=int)
def longest_input(self, x):
    self.longest = max(self.longest, max(x.shape[0], 10))
    return x / self.longest


@having(count=int)
def on_one_path(self, x):
    if x.shape[0] == 11:
        self.count += 1
    return x * (1 if self.count < 2 else 2)


@having(history=list)
def delay_line(self, x):
    self.history.append(x.mean(0))
    return x + (self.history[-9] if len(self.history) > 8 else 0)


@having(window=lambda: collections.deque(maxlen=2))
def window(self, x):
    self.window.append(x.mean(0))
    return x + torch.stack(list(self.window)).sum(0)


@having(memory=lambda: {"inner": types.SimpleNamespace(slotted=Slotted())})
def nested_object(self, x):
    self.memory["inner"].slotted.count += 1
    return x * self.memory["inner"].slotted.count


@having(counts=lambda: np.zeros(2))
def numpy_array(self, x):
    self.counts[0] += 1
    return x * float(self.counts[0])


@having(ticks=itertools.count)
def iterator(self, x):
    return x + next(self.ticks)


@having(chance=lambda: random.Random(1))
def own_generator(self, x):
    return x * self.chance.random()


@having(chance=lambda: np.random.default_rng(1))
def numpy_generator(self, x):
    return x * self.chance.random()


def closure():
    total = zeros()

    def model(x):
        total.add_(1)
        return x + total

    return model


def closure_variable():
    count = 0

    def model(x):
        nonlocal count
        count += 1
        return x * count

    return model


def class_attribute():
    class Counting(nn.Module):
        count = 0

        def forward(self, x):
            type(self).count += 1
            return x * self.count

    return Counting()


def adding_to_a_global(x):
    global TOTAL
    TOTAL += 1
    return x * TOTAL


@having(shift=lambda: 2)
def shift_turned_off(self, x):
    if x.shape[0] <= 2:
        self.shift = 0
    return x.roll(self.shift, 0)


@having(rows=int)
def rare_previous_size(self, x):
    gain, self.rows = 2 if self.rows == 7 else 1, x.shape[0]
    return x * gain


@having(longest=lambda: 5, rates=lambda: torch.ones(3, device=DEVICE))
def rescaled_table(self, x):
    if x.shape[0] > self.longest:
        self.longest, self.rates = x.shape[0], torch.ones(3, device=x.device) / x.shape[0]
    return x * self.rates


@having(limit=lambda: torch.tensor(1e9, device=DEVICE))
def rarely_reached_limit(self, x):
    if x.shape[0] > 9:
        self.limit = torch.tensor(1e8, device=x.device)
    return x.minimum(self.limit)


@having(seen=set)
def sizes_seen(self, x):
    self.seen.add("long" if x.shape[0] > 6 else "short")
    return x * len(self.seen)


@having(rows=int, table=nothing, rebuilds=int)
def counted_rebuilds(self, x):
    if self.rows != x.shape[0]:
        self.rows, self.table = x.shape[0], torch.ones(x.shape[0], 1, device=x.device)
        self.rebuilds += 1
    return x * self.table * (2 if self.rebuilds > 999 else 1)


@having(is_warm=bool)
def branch_of_later_calls(self, x):
    gain = 2 if self.is_warm and x.shape[0] * 3 == 27 else 1
    self.is_warm = True
    return x * gain


STATEFUL = {
    "a branch that only later calls have": branch_of_later_calls,
    "a count of changes of size": counted_rebuilds,
    "a number that small inputs set": shift_turned_off,
    "the previous size, which seldom matters": rare_previous_size,
    "a table that long inputs rescale": rescaled_table,
    "a limit that long inputs lower": rarely_reached_limit,
    "the kinds of sizes seen": sizes_seen,
    "a buffer": buffer,
    "a parameter's data": parameter_data,
    "the previous input": previous_input,
    "the first input": first_input,
    "the first call": first_call,
    "a counter that shows late": late_counter,
    "the longest input": longest_input,
    "on one path": on_one_path,
    "a delay line": delay_line,
    "a deque": window,
    "a nested object": nested_object,
    "a NumPy array": numpy_array,
    "an iterator": iterator,
    "a tensor in a closure": closure,
    "a variable in a closure": closure_variable,
    "a class attribute": class_attribute,
    "a global": lambda: adding_to_a_global,
    "Python's random numbers": lambda: lambda x: x * random.random(),
    "a rare random branch": lambda: lambda x: -x if random.random() < 0.02 else x * 1,
    "NumPy's random numbers": lambda: lambda x: x + float(np.random.randn()),
    "a generator of its own": own_generator,
    "a NumPy generator": numpy_generator,
}


@having(table=nothing)
def attribute_cache(self, x):
    if self.table is None:
        self.table = torch.arange(3, device=x.device).cos()
    return x * self.table


@having(shape=nothing, anchors=nothing)
def anchors(self, x):
    if self.shape != x.shape:
        self.shape, self.anchors = x.shape, torch.arange(x.shape[0], device=x.device)[:, None]
    return x + self.anchors


@having()
def last_result(self, x):
    self.last = types.SimpleNamespace(result=x * 2)
    return self.last.result


def cached_function():
    table = functools.lru_cache(lambda width, device: torch.arange(width, device=device) + 0.5)
    return lambda x: x * table(x.shape[1], x.device)


def dict_cache():
    tables = {}

    def model(x):
        if x.dtype not in tables:
            tables[x.dtype] = torch.ones(3, device=x.device).cumsum(0)
        return x * tables[x.dtype]

    return model


@having(rows=nothing)
def scratch(self, x):
    self.rows = x.shape[0]
    return x / self.rows


@having(longest=lambda: 5, table=lambda: torch.arange(5, device=DEVICE).cos())
def growing_table(self, x):
    if x.shape[0] > self.longest:
        self.longest, self.table = x.shape[0], torch.arange(x.shape[0], device=x.device).cos()
    return x * self.table[: x.shape[0], None]


@having(is_ready=bool)
def prepared_once(self, x):
    if not self.is_ready:
        self.is_ready, self.offset = True, x.new_ones(3)
    return x + self.offset


class Gathering(nn.Module):
    def __init__(self):
        super().__init__()
        self.features = {}

    def forward(self, x):
        self.features["doubled"], self.scale = x * 2, np.sqrt(3)
        return self.features["doubled"] + self.scale


CACHES = {
    "a size that each call writes first": scratch,
    "a table that grows": growing_table,
    "a flag": prepared_once,
    "features that the model gathers": Gathering,
    "an attribute": attribute_cache,
    "anchors by shape": anchors,
    "the last result": last_result,
    "lru_cache": cached_function,
    "a dict": dict_cache,
}


@having(count=int)
def statistics(self, x):
    self.count += 1
    return x * 2


@having(features=list)
def log(self, x):
    self.features.append(x * 2)
    return self.features[-1] + 1


@having()
def layer_drop(self, x):
    skips = np.random.uniform() + random.random() < 0.5
    return x if skips and self.gain.ndim == 0 else x * 2


@having(total=zeros)
def running_total(self, x):
    self.total = self.total + x.sum(0)
    return x * 2


@having()
def counting_buffer(self, x):
    self.level += 1
    return x * 2


@having(has_warned=bool)
def warning_once(self, x):
    if x.shape[0] > 8 and not self.has_warned:
        self.has_warned = True
    return x * 2


@having(chance=torch.Generator)
def unused_noise(self, x):
    torch.rand(3, generator=self.chance)
    return x * 2


# With the names that the refusal gives.
HARMLESS = {
    "a counter": (statistics, ["count"]),
    "a log": (log, ["features"]),
    "a draw that is not used": (layer_drop, ["numpy.random", "random"]),
    "a draw from a torch.Generator": (unused_noise, ["chance"]),
    "a total": (running_total, ["total"]),
    "a buffer": (counting_buffer, ["level"]),
    "a flag of long inputs": (warning_once, ["has_warned"]),
}
