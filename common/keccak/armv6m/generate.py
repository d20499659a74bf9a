"""Writes Keccak-f[1600] for Armv6-M. docs/keccak.md has the method."""

from mupq.generating import publish
from mupq.generating.interleaved import Word, label, origin
from mupq.generating.keccak import deal, round_constants

EVEN, ODD = 0, 1
Row = tuple[int, int]  # y, half

ROWS = (
    *((1, EVEN), (2, EVEN), (3, ODD), (4, ODD), (0, ODD)),
    *((1, ODD), (2, ODD), (3, EVEN), (4, EVEN), (0, EVEN)),
)
"""The order of a round. The first five take the odd half of theta's effect on column 1, and the
others its even half, so one low register serves both."""

STATE = {(y, half): 100 * half + 20 * y for y, half in ROWS}
COPY = {row: 180 - 20 * n for n, row in enumerate(ROWS)}
"""Where each row starts, in the state and in the copy that the even rounds push."""

SLOTS = ("D1e", "D3e", "D4e", "constants", "state")
EFFECTS = {(x, ODD): home for x, home in enumerate(("r9", "r6", "lr", "r12", "r8"))}
EFFECTS |= {(0, EVEN): "r10", (2, EVEN): "r11"}
"""The effects that stay in registers. The other three have slots."""

TEMPLATE = """\
/* void keccak_permute(keccak_state *state)
 *
 * Even rounds read the state and push their result. Odd rounds bring it back.
 *
 * r0-r5        a row before chi, and scratch; r0-r4 the row after it
 * r6           theta's effect on column 1
 * r7           a place in the state, or in the rows whose parities are being summed
 * r8-r12, lr   six more effects; before that, the parities of the even bits
 * the frame    {slots}
 *
 * Comments name a word of lane (x, y) Axy, and theta's effect Dx; e and o are the halves. */
#include "keccak_steps.h"

/* It is weak, so that common/keccak/armv6m-in-place can replace it. */
function PQMCU_NAME(keccak_permute), weak
    movs r7, r0
    ldr r6, =.Lconstants
    push {{r3-r7}}
    ldm r7!, {{r0-r4}}
    b .Ltwo_rounds
    .ltorg
.Ltwo_rounds:
{rounds}
    bcc 1f
    bl .Ltwo_rounds /* too far for b */
1:  add sp, #{frame}
end_function PQMCU_NAME(keccak_permute)

/* For each round: the odd word, and the even one. Odd rounds double that, and add 1 to go on. */
    .section .rodata.keccak_permute, "a", %progbits
    .balign 4
.Lconstants:
{constants}
"""


class Rounds:
    """Two rounds. Both start, like the loop, with the last of ROWS in r0-r4."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.pushed = 0  # bytes below the frame
        self.at = STATE[ROWS[-1]] + 20  # where r7 points

    def emit(self, *lines: str) -> None:
        self.lines += lines

    def slot(self, name: str) -> str:
        return f"[sp, #{self.pushed + 4 * SLOTS.index(name)}]"

    def seek(self, place: int) -> None:
        if place != self.at:
            self.emit(f"{'adds' if place > self.at else 'subs'} r7, #{abs(place - self.at)}")
        self.at = place

    def add_rows(self, places: list[int]) -> None:
        """Four rows, in adjacent pairs."""
        for first, second in zip(places[::2], places[1::2], strict=True):
            assert second == first + 20
            self.seek(first)
            self.emit("add_two_rows")
            self.at += 40

    def parities(self, layout: dict[Row, int]) -> None:
        """Leaves those of the even bits in r8-r12, and those of the odd bits in r0-r4."""
        even, odd = (sorted(layout[y, half] for y in range(5)) for half in (EVEN, ODD))
        self.emit("/* Parities */")
        even.remove(layout[ROWS[-1]])
        self.add_rows(even)
        self.emit(*(f"mov r{8 + x}, r{x}" for x in range(5)))
        self.seek(odd[0])
        self.emit("ldm r7!, {r0-r4}")
        self.at += 20
        self.add_rows(odd[1:])

    def effects(self) -> None:
        self.emit("theta_effects")
        for x in range(5):
            name, register, home = f"D{x}e", f"r{(x + 1) % 5}", EFFECTS.get((x, EVEN))
            self.emit(
                f"mov {home}, {register} /* {name} */"
                if home
                else f"str {register}, {self.slot(name)}"
            )

    def load_row(self, row: Row) -> None:
        """Theta, rho and pi. Loads from the state reach 124 bytes, so r7 moves once a row."""
        sources = [origin((x, *row)) for x in range(5)]
        words = list(zip(("r3", "r4", "r5", "r1", "r2"), sources, strict=True))
        from_copy = self.pushed == 200

        def place(word: Word) -> int:
            return (COPY if from_copy else STATE)[word[1:]] + 4 * word[0]

        def is_far(word: Word) -> bool:
            return not from_copy and not 0 <= place(word) - self.at <= 124

        for register, (word, _) in sorted(words, key=lambda each: is_far(each[1][0])):
            if is_far(word):
                self.seek(0 if place(word) < self.at else 72)
            address = f"sp, #{place(word)}" if from_copy else f"r7, #{place(word) - self.at}"
            self.emit(f"ldr {register}, [{address}] /* A{label(word)} */")
        for register, ((x, _, half), _) in words:
            home = "r6" if x == 1 else EFFECTS.get((x, half))
            if home is None:
                self.emit(f"ldr r0, {self.slot('D' + label((x, half)))}")
            elif home != "r6":
                self.emit(f"mov r0, {home}")
            self.emit(f"eors {register}, {'r6' if home == 'r6' else 'r0'}")
        for turn in sorted({turn for _, turn in sources} - {0}):
            self.emit(f"movs r0, #{32 - turn}")
            self.emit(*(f"rors {register}, r0" for register, (_, n) in words if n == turn))

    def iota(self, half: int, is_second: bool) -> None:
        """The last word of the loop leaves in the carry whether to go on."""
        self.emit(f"ldr r5, {self.slot('constants')}")
        if is_second and half == EVEN:
            self.emit("ldr r6, [r5, #12]", "adds r5, #16", f"str r5, {self.slot('constants')}")
            self.emit("lsrs r6, r6, #1", "eors r0, r6")
        else:
            self.emit(f"ldr r5, [r5, #{8 * is_second + 4 * (half == EVEN)}]", "eors r0, r5")

    def round(self, is_second: bool) -> None:
        if is_second:
            self.emit("add r7, sp, #20")
            self.at = 20
        self.parities(COPY if is_second else STATE)
        self.effects()
        if is_second:
            self.emit(f"ldr r7, {self.slot('state')}")
            self.at = 0
        for n, row in enumerate(ROWS):
            self.emit(f"/* Row {label(row)} */")
            if n == 5:
                self.emit(f"ldr r6, {self.slot('D1e')}")
            self.load_row(row)
            self.emit("chi")
            if is_second:
                self.seek(STATE[row])
            if row[0] == 0:
                self.iota(row[1], is_second)
            if is_second:
                self.emit("stm r7!, {r0-r4}")
                self.at += 20
            else:
                self.emit("push {r0-r4}")
                self.pushed += 20


def main() -> None:
    rounds = Rounds()
    rounds.round(is_second=False)
    rounds.round(is_second=True)
    rounds.emit("add sp, #200")
    constants = [
        f"    .word {odd:#010x}, {2 * even + (n < 23) if n % 2 else even}"
        for n, (even, odd) in enumerate(deal(constant, 2) for constant in round_constants())
    ]
    text = TEMPLATE.format(
        slots=", ".join(SLOTS),
        frame=4 * len(SLOTS),
        rounds="\n".join("    " + line for line in rounds.lines),
        constants="\n".join(constants),
    )
    publish(__file__, {"keccak_armv6m.S": text})


if __name__ == "__main__":
    main()
