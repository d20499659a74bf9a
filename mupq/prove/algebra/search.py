"""Looks for an input on which a doubt comes true, by climbing: one input changes at a time."""

from collections.abc import Iterable
from random import Random

from mupq.prove.algebra.forms import Doubt, Step

Values = dict[Step, int]
BUDGET = 1_500_000
"""Steps that one climb may compute."""


def cone(*goals: Step) -> list[Step]:
    """All that the goals are computed from, each after its operands."""
    order: dict[Step, None] = {}
    waiting = list(goals)
    while waiting:
        step = waiting[-1]
        if needed := [x for x in (step.a, step.b) if isinstance(x, Step) and x not in order]:
            waiting += needed
        else:
            order[waiting.pop()] = None
    return list(order)


def compute(steps: Iterable[Step], values: Values) -> Values:
    """`values` has the inputs, and gets the rest."""
    for step in steps:
        if step.operation:
            b = step.b
            values[step] = step.operation(values[step.a], b if isinstance(b, int) else values[b])
        elif step.a == step.b:
            values[step] = step.a
    return values


def value(goal: Step, values: Values) -> int:
    return compute(cone(goal), values)[goal]


def starts(inputs: Iterable[Step], random: Random) -> list[Values]:
    """A random input, and some with every value at an end of its range."""
    steps = list(inputs)
    return [
        {x: random.randint(x.a, x.b) for x in steps},
        {x: x.b for x in steps},
        {x: x.a for x in steps},
        {x: random.choice((x.a, x.b)) for x in steps},
    ]


def excess(doubt: Doubt, x: int) -> int:
    """How far a value lies above (> 0) or below (< 0) the middle of where it should."""
    distance = x - (doubt.low + doubt.high + 1) // 2
    half = doubt.modulus // 2
    return (distance + half) % doubt.modulus - half if doubt.modulus else distance


def climb(doubt: Doubt, direction: int, candidates: list[Values], random: Random) -> Values:
    """The input that drives the value furthest up (1) or down (-1) within the budget."""
    goal, steps = doubt.step, cone(doubt.step)
    tried = [compute(steps, dict(each)) for each in candidates]
    values = max(tried, key=lambda each: direction * excess(doubt, each[goal]))
    height, enough = direction * excess(doubt, values[goal]), (doubt.high - doubt.low) * 33 // 64
    after = _dependants(steps)
    for _ in range(BUDGET // sum(5 + len(each) for each in after.values()) + 1):
        for x, dependants in after.items():
            before = {step: values[step] for step in (x, *dependants)}
            nearby = values[x] + random.choice((1, -1)) * 2 ** random.randrange(
                (x.b - x.a).bit_length() or 1
            )
            values[x] = min(max(random.choice((nearby, random.randint(x.a, x.b))), x.a), x.b)
            gain = direction * (compute(dependants, values)[goal] - before[goal])
            if doubt.modulus:
                gain = (gain + doubt.modulus // 2) % doubt.modulus - doubt.modulus // 2
            if gain < 0:
                values.update(before)
            elif (height := height + gain) > enough:
                return values
    return values


def _dependants(steps: list[Step]) -> dict[Step, list[Step]]:
    """For each input, the steps that change with it."""
    after: dict[Step, list[Step]] = {step: [] for step in steps if not step.operation}
    inputs: dict[object, frozenset[Step]] = {x: frozenset([x]) for x in after}
    for step in steps:
        if step.operation:
            inputs[step] = inputs[step.a] | inputs.get(step.b, frozenset())
            for x in inputs[step]:
                after[x].append(step)
    return after
