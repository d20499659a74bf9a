"""Writes Keccak-f[1600] for Armv6-M with no copy of the state. docs/keccak.md has the method."""

from collections.abc import Iterator
from itertools import product

from mupq.generating import publish
from mupq.generating.interleaved import Word, constants_table, label, origin

EFFECTS = (("r10", "r2", "r11", "r4", "r0"), ("r9", "r6", "lr", "r12", "r8"))
"""Where theta's effects wait, by half and column."""

LOW = ("r0", "r2", "r4", "r6")
REACH = 124  # of an offset

TEMPLATE = """\
/* void keccak_permute(keccak_state *state), in place of that of common/keccak/armv6m
 *
 * Theta, rho and pi move the words round the state, each to the place of the next. Then chi takes
 * each row where it lies.
 *
 *                              while words move           in chi
 * r1, r3                       two words, by turns        r0-r5 a row
 * r5                           scratch                    r6 the next row to read
 * r7                           a place in the state       r7 the next row to write
 * r0, r2, r4, r6, r8-r12, lr   theta's ten effects
 * the frame                    the next round constant
 *
 * Comments name a word of lane (x, y) Axy; e and o are the halves. */
#include "keccak_steps.h"

/* Chi on the five rows at r7. `iota` changes the first word. */
.macro chi_rows iota
    movs r6, r7
    .irp y, 0, 1, 2, 3, 4
    ldm r6!, {{r1-r5}}
    chi
    .if \\y == 0
    \\iota
    eors r0, r5
    .endif
    stm r7!, {{r0-r4}}
    .endr
.endm

.macro odd_constant
    ldr r5, [sp]
    ldr r5, [r5, #4]
.endm

/* This leaves in the carry whether to go on, and chi keeps that. */
.macro even_constant
    ldr r5, [sp]
    adds r5, #8
    str r5, [sp]
    subs r5, #8
    ldr r5, [r5]
    lsrs r5, r5, #1
.endm

function PQMCU_NAME(keccak_permute)
    ldr r1, =.Lconstants
    push {{r1}}
    movs r7, r0
    adds r7, #80
    ldm r7!, {{r0-r4}}
    b .Lround
    .ltorg
.Lround: /* r0-r4 hold the last row of even words, and r7 points past it. */
    subs r7, #100
    add_two_rows
    add_two_rows
    mov r8, r0
    mov r9, r1
    mov r10, r2
    mov r11, r3
    mov r12, r4
    adds r7, #20
    ldm r7!, {{r0-r4}}
    add_two_rows
    add_two_rows
    theta_effects
    mov r10, r1
    mov r11, r3
{moves}
    chi_rows odd_constant
    subs r7, #200
    chi_rows even_constant
    bcc 1f
    b .Lround
1:  add sp, #4
end_function PQMCU_NAME(keccak_permute)

{constants}
"""


def place(word: Word) -> int:
    x, y, half = word
    return 100 * half + 20 * y + 4 * x


def cycles() -> Iterator[list[tuple[Word, int]]]:
    """Words with their turns, each of which goes to the place of the next. A row arrives two places
    further on, as chi wants to load it."""
    moves = {}
    for x, y, half in product(range(5), range(5), range(2)):
        source, turn = origin((x, y, half))
        moves[source] = ((x + 2) % 5, y, half), turn
    while moves:
        word, cycle = min(moves), []
        while word in moves:
            following, turn = moves.pop(word)
            cycle.append((word, turn))
            word = following
        yield cycle


class Moves:
    """Theta, rho and pi. r7 starts past the state, and ends at its odd words."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.at = 200  # where r7 points
        for cycle in cycles():
            self.follow(cycle)
        self.seek(100)

    def seek(self, to: int) -> None:
        self.lines.append(f"{'adds' if to > self.at else 'subs'} r7, #{abs(to - self.at)}")
        self.at = to

    def access(self, operation: str, register: str, word: Word) -> None:
        if not 0 <= place(word) - self.at <= REACH:
            self.seek(0 if place(word) <= REACH else 196 - REACH)
        self.lines.append(f"{operation} {register}, [r7, #{place(word) - self.at}]")
        if operation == "ldr":
            self.lines[-1] += f" /* A{label(word)} */"

    def follow(self, cycle: list[tuple[Word, int]]) -> None:
        held, spare = "r1", "r3"
        self.access("ldr", held, cycle[0][0])
        for n, ((x, _, half), turn) in enumerate(cycle, 1):
            effect = EFFECTS[half][x]
            if effect in LOW:
                self.lines.append(f"eors {held}, {effect}")
            else:
                self.lines += f"mov r5, {effect}", f"eors {held}, r5"
            if turn % 32:
                self.lines += f"movs r5, #{32 - turn}", f"rors {held}, r5"
            following = cycle[n % len(cycle)][0]
            if n < len(cycle):
                self.access("ldr", spare, following)
            self.access("str", held, following)
            held, spare = spare, held


if __name__ == "__main__":
    text = TEMPLATE.format(
        moves="\n".join("    " + line for line in Moves().lines), constants=constants_table()
    )
    publish(__file__, {"keccak_in_place.S": text})
