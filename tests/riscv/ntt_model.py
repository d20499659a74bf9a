"""What the NTT unit must compute, from the definitions, beside the bus accesses that ask for it."""

import numpy as np

REGISTERS, TWIDDLES, WORK, CENTRED, ADD, SUBTRACT, MULTIPLY, ACCUMULATE = range(8)
COMMAND, FACTOR, LAST, MODULUS, MODULUS_INVERSE, R_SQUARED = range(6)
FORWARD, KEEP, TIMES_FACTOR, INVERSE, CLEAR = (1 << bit for bit in range(5))
R = 2**23
FACTORS = 2048


class Model:
    """`accesses` holds (write, address, data), where a read's data is what it must return."""

    def __init__(self):
        self.accesses = []
        self.factors = np.zeros(FACTORS, np.int64)

    def configure(self, q, n):
        self.q, self.n = q, n
        self.work = np.zeros(n, np.int64)
        psi = next(p for g in range(2, q) if pow(p := pow(g, (q - 1) // (2 * n), q), n, q) == q - 1)
        reverse = [int(f"{m:0{n.bit_length() - 1}b}"[::-1], 2) for m in range(n)]
        # Output i of a transform is the polynomial's value at psi^(2 BitRev(i) + 1).
        powers = np.array([pow(psi, e, q) for e in range(2 * n)])
        exponents = np.outer(2 * np.array(reverse) + 1, np.arange(n))
        self.forward, self.inverse = powers[exponents % (2 * n)], powers[-exponents.T % (2 * n)]
        settings = {LAST: n - 1, MODULUS: q, MODULUS_INVERSE: pow(q, -1, R), R_SQUARED: R * R % q}
        for register, value in settings.items():
            self._write(REGISTERS, register, value)
        for m in range(n):
            self._write(TWIDDLES, m, powers[reverse[m]] * R % q)
        self.select(0)

    def select(self, start):
        self.factor = self.factors[start : start + self.n]
        self._write(REGISTERS, FACTOR, start)

    def store(self, window, i, x):
        old, product = self.work[i], x * self.factor[i]
        new = {
            WORK: x,
            ADD: old + x,
            SUBTRACT: old - x,
            MULTIPLY: product,
            ACCUMULATE: old + product,
        }
        self.work[i] = new[window] % self.q
        self._write(window, i, x)

    def store_all(self, window, values):
        for i, x in enumerate(values):
            self.store(window, i, x)

    def run(self, command):
        if command & FORWARD:
            self.work = self.forward @ self.work % self.q
        if command & KEEP:
            self.factor[:] = self.work
        if command & TIMES_FACTOR:
            self.work = self.work * self.factor % self.q
        if command & INVERSE:
            self.work = self.inverse @ self.work % self.q * pow(self.n, -1, self.q) % self.q
        if command & CLEAR:
            self.work[:] = self.factors[:] = 0
        self._write(REGISTERS, COMMAND, command)

    def read(self, window, i):
        x = int(self.work[i])
        x -= self.q if window == CENTRED and x > self.q // 2 else 0
        self.accesses.append((0, window * 1024 + i, x))

    def read_all(self, window=WORK):
        for i in range(self.n):
            self.read(window, i)

    def _write(self, window, word, value):
        self.accesses.append((1, window * 1024 + word, int(value)))
