"""The solver for rings, against trying every input of small random programs."""

from itertools import product

from hypothesis import given, settings
from hypothesis import strategies as st

from mupq.prove.algebra import Fractions, search
from mupq.prove.algebra.forms import Form, Solver, bounds, field, step_of, wrap
from mupq.prove.claims import Unproven

Q = 13  # so small that shifts by a few bits meet the rules for fractions


def settled(x):
    return x.solver.settled(x) if isinstance(x, Form) else x


STEPS = [
    lambda x, y, k: x + y,
    lambda x, y, k: x - y,
    lambda x, y, k: k - x,
    lambda x, y, k: x * (k - 4),
    lambda x, y, k: x * Q + y,
    lambda x, y, k: x >> k,
    lambda x, y, k: wrap(x, k),
    lambda x, y, k: wrap(x, k, True),
    lambda x, y, k: field(x, k, 1),
    lambda x, y, k: x & (k * 37 - 100),
    lambda x, y, k: wrap(x, k) | y * 2**k,
    lambda x, y, k: settled(x - (x >> k) * Q),
    lambda x, y, k: settled(x + (wrap(x, 12, True) >> 12 & Q)),
    lambda x, y, k: wrap(x * round(k * 2**9 / Q), 9, True),
    lambda x, y, k: (wrap(x * round(k * 2**9 / Q), 9, True) * Q + 2**8) >> 9,
]
ranges = st.tuples(st.integers(-40, 40), st.integers(1, 12)).map(lambda r: (r[0], r[0] + r[1]))
places = st.integers(1, 3)
programs = st.lists(
    st.tuples(st.sampled_from(STEPS), places, places, st.integers(1, 7)), min_size=1, max_size=9
)


def run(program, x, y):
    values = [x * y, x, y]
    for step, first, second, k in program:
        values.append(step(values[-first], values[-second], k))
    return values


@settings(max_examples=300)
@given(programs, ranges, ranges)
def test_bounds_and_residues_hold_for_every_input(program, x_range, y_range):
    solver = Solver(Q)
    x, y = solver.input(*x_range), solver.input(*y_range)
    try:
        forms = run(program, x, y)
    except Unproven:
        return
    residues = {n: f.residue() for n, f in enumerate(forms) if isinstance(f, Form)}
    plain = {n: r for n, r in residues.items() if all({*t} <= {*solver.inputs} for t in r.terms)}
    for a, b in product(*(range(first, last + 1) for first, last in (x_range, y_range))):
        values, inputs = run(program, a, b), {x.step: a, y.step: b}
        assert all(bounds(f)[0] <= v <= bounds(f)[1] for f, v in zip(forms, values, strict=True))
        assert search.value(step_of(forms[-1]), dict(inputs)) == values[-1]
        known = {name: inputs[step] for name, step in solver.inputs.items()}
        assert all(residue.at(known.get) == values[n] % Q for n, residue in plain.items())


def test_a_reduction_is_bounded_although_its_parts_are_large():
    q = 8380417
    x = Solver(q).input(-(2**30), 2**30)
    reduced = x - ((x + 2**22) >> 23) * q
    assert q // 2 < reduced.bounds()[1] <= 2**22 + 128 * (2**13 - 1)
    assert reduced.residue() == x.residue()


def test_an_overflow_spoils_the_residue():
    solver = Solver(3329)
    fits, overflows = solver.input(0, 2**15 - 1), solver.input(0, 2**15)
    assert wrap(fits, 16, True).residue() == fits.residue()
    assert wrap(overflows, 16, True).residue() != overflows.residue()


def test_the_errors_of_fractions_add_up():
    solver, kind = Solver(8380417), Fractions(2, 100)
    (f, x), (g, y) = kind.any(solver), kind.any(solver)
    assert Fractions(4, 200).read(f + g, solver) == (x + y, None)
    assert Fractions(4, 199).read(f + g, solver)[1] and Fractions(5, 200).read(f + g, solver)[1]
