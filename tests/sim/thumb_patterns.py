"""Patterns of valid Thumb instructions, from chapter A7 of the Armv7-M manual.

x is any bit. Four of another letter name a register from r0 to r12, and different letters name
different registers. Nothing here comes from our decoder.
"""

DATA = {
    "shift or add, narrow": "000xxxxxxxxxxxxx",
    "with a byte": "001xxxxxxxxxxxxx",
    "two low registers": "010000xxxxxxxxxx",
    "add, any registers": "01000100 0 mmmm xxx",
    "cmp or mov, any registers": "010001 01 1 mmmm 0xx | 010001 10 x mmmm 0xx",
    "adr, add sp": "1010xxxxxxxxxxxx | 10110000xxxxxxxx",
    "extend, narrow": "10110010xxxxxxxx",
    "reverse, narrow": "101110100xxxxxxx | 1011101011xxxxxx",
    "logic, shifted": "1110101 00xx x nnnn 0xxx dddd xxxx mmmm",
    "eor or add, shifted": "1110101 0100 x nnnn 0xxx dddd xxxx mmmm"
    " | 1110101 1000 x nnnn 0xxx dddd xxxx mmmm",
    "with carry, shifted": "1110101 101x x nnnn 0xxx dddd xxxx mmmm",
    "subtract, shifted": "1110101 1101 x nnnn 0xxx dddd xxxx mmmm"
    " | 1110101 1110 x nnnn 0xxx dddd xxxx mmmm",
    "move, shifted": "1110101 001x x 1111 0xxx dddd xxxx mmmm",
    "test, shifted": "1110101 0x00 1 nnnn 0xxx 1111 xxxx mmmm"
    " | 1110101 1101 1 nnnn 0xxx 1111 xxxx mmmm | 1110101 1000 1 nnnn 0xxx 1111 xxxx mmmm",
    "one register twice": "1110101 0100 x nnnn 0000 dddd 00x0 nnnn"
    " | 1110101 1011 x nnnn 0000 dddd 0000 nnnn | 1110101 1101 x nnnn 0000 dddd 00x0 nnnn",
    "logic, constant": "11110x0 00xx x nnnn 0xxx dddd xxxxxxx1"
    " | 11110x0 0100 x nnnn 0xxx dddd xxxxxxx1 | 11110x0 001x x 1111 0xxx dddd xxxxxx1x",
    "arithmetic, constant": "11110x0 101x x nnnn 0xxx dddd xxxxxxx1"
    " | 11110x0 1000 x nnnn 0xxx dddd xxxxxxx1 | 11110x0 1101 x nnnn 0xxx dddd xxxxxx1x"
    " | 11110x0 1110 x nnnn 0xxx dddd xxxxxxx1 | 11110x0 1101 1 nnnn 0xxx 1111 xxxxxxx1",
    "addw, subw, adr": "11110x 100000 xxxx 0xxx dddd xxxxxxxx"
    " | 11110x 101010 xxxx 0xxx dddd xxxxxxxx",
    "movw, movt": "11110x 10x100 xxxx 0xxx dddd xxxxxxxx",
    "saturate": "111100 11x000 nnnn 0xxx dddd xx0xxxxx | 111100 11x010 nnnn 0xx1 dddd xx0xxxxx",
    "extract": "111100 11x100 nnnn 00xx dddd xx00xxxx | 111100 11x100 nnnn 0000 dddd 000xxxxx",
    "bfi, bfc": "111100 110110 nnnn 00xx dddd xx01xxxx | 111100 110110 1111 00xx dddd xx01xxxx",
    "shift by register": "111110100 xxx nnnn 1111 dddd 0000 mmmm",
    "extend": "111110100 x0x 1111 1111 dddd 10xx mmmm",
    "reverse, clz": "111110101001 mmmm 1111 dddd 10xx mmmm | 111110101011 mmmm 1111 dddd 1000 mmmm",
    "mul, mla, mls": "111110110000 nnnn 1111 dddd 0000 mmmm"
    " | 111110110000 nnnn aaaa dddd 000x mmmm",
    "long multiply": "111110111xx0 nnnn aaaa dddd 0000 mmmm"
    " | 111110111xx0 aaaa aaaa dddd 0000 dddd",
    "divide": "1111101110x1 nnnn 1111 dddd 1111 mmmm",
    "apsr": "111100111110 1111 1000 dddd 00000000 | 111100111000 nnnn 1000 1000 00000000",
    "nop, barriers": "1011111100000000 | 11110011101111111000111101011111",
}

MEMORY = {
    "narrow": "0101xxxxxxxxxxxx | 011xxxxxxxxxxxxx | 100xxxxxxxxxxxxx",
    "literal": "0100 1xxx 0000000x | 11111000 x1011111 dddd 00000000 0xxx",
    "lists, narrow": "1011x10xxxxxxxx1 | 11001xxxxxxxxxx1 | 110001xx0000xxx1",
    "offset": "11111000 10xx nnnn dddd xxxxxxxxxxxx | 11111000 110x nnnn dddd xxxxxxxxxxxx",
    "indexed": "11111000 00xx nnnn dddd 1xx1xxxxxxxx | 11111000 010x nnnn dddd 1xx1xxxxxxxx"
    " | 11111000 010x nnnn dddd 11x0xxxxxxxx",
    "register offset": "11111000 00xx nnnn dddd 000000xx mmmm"
    " | 11111000 010x nnnn dddd 000000xx mmmm",
    "signed": "11111001 10x1 nnnn dddd xxxxxxxxxxxx | 11111001 00x1 nnnn dddd 1xx1xxxxxxxx"
    " | 11111001 00x1 nnnn dddd 000000xx mmmm",
    "dual": "1110100 1x1xx nnnn aaaa dddd xxxxxxxx | 1110100 0x11x nnnn aaaa dddd xxxxxxxx",
    "lists": "1110100 0100x nnnn 0x0xxxxx1xxxxxx1 | 1110100 100xx 1101 0x0xxxxx1xxxxxx1"
    " | 1110100 0101x 00xx 0x0xxxx11xxx0000",
    "exclusive": "111010000101 nnnn dddd 1111 xxxxxxxx | 111010000100 nnnn dddd aaaa xxxxxxxx"
    " | 111010001101 nnnn dddd 1111 010x 1111",
}

BRANCHES = {
    "b, narrow": "11010xxxxxxxxxxx | 110110xxxxxxxxxx | 1101110xxxxxxxxx | 11100xxxxxxxxxxx",
    "cbz": "1011x0x1xxxxxxxx",
    "b or bl": "1111000000000xxx 1x111xxxxxxxxxxx | 1111011111111xxx 1x111xxxxxxxxxxx",
    "conditional": "111100 0xxx 000xxx 10000xxxxxxxxxxx | 111101 10xx 111xxx 10101xxxxxxxxxxx",
    "to a register": "01000111 x mmmm 000 | 01000110 1 mmmm 111",
    "from memory": "10111101xxxxxxxx | 111110001101 nnnn 1111 00xxxxxxxx00",
    "table": "111010001101 nnnn 11110000000x mmmm",
}

DSP = {
    "pack": "111010101100 nnnn 0xxx dddd xxx0 mmmm",
    "saturate halves": "111100 11x010 nnnn 0000 dddd 0000xxxx",
    "extend and add": "111110100 0xx nnnn 1111 dddd 10xx mmmm"
    " | 111110100 10x nnnn 1111 dddd 10xx mmmm",
    "extend halves": "111110100 01x 1111 1111 dddd 10xx mmmm",
    "parallel": "111110101 x0x nnnn 1111 dddd 0x0x mmmm | 111110101 x10 nnnn 1111 dddd 0x0x mmmm",
    "parallel, halving": "111110101 x0x nnnn 1111 dddd 0x10 mmmm"
    " | 111110101 x10 nnnn 1111 dddd 0x10 mmmm",
    "saturating add": "111110101000 nnnn 1111 dddd 10xx mmmm",
    "sel": "111110101010 nnnn 1111 dddd 1000 mmmm",
    "halves": "111110110001 nnnn aaaa dddd 00xx mmmm | 111110110001 nnnn 1111 dddd 00xx mmmm",
    "dual, word by half": "11111011001x nnnn aaaa dddd 000x mmmm"
    " | 11111011001x nnnn 1111 dddd 000x mmmm",
    "difference, high": "11111011010x nnnn aaaa dddd 000x mmmm"
    " | 11111011010x nnnn 1111 dddd 000x mmmm | 111110110110 nnnn aaaa dddd 000x mmmm",
    "usad8": "111110110111 nnnn aaaa dddd 0000 mmmm | 111110110111 nnnn 1111 dddd 0000 mmmm",
    "long halves": "111110111100 nnnn aaaa dddd 10xx mmmm | 11111011110x nnnn aaaa dddd 110x mmmm",
    "umaal": "111110111110 nnnn aaaa dddd 0110 mmmm",
}

FLOAT = {
    "multiply, add": "11101110 0xxx xxxx xxxx 1010 xxx0 xxxx",
    "vdiv": "11101110 1x00 xxxx xxxx 1010 x0x0 xxxx",
    "fused": "11101110 1x01 xxxx xxxx 1010 xxx0 xxxx | 11101110 1x10 xxxx xxxx 1010 xxx0 xxxx",
    "constant": "11101110 1x11 xxxx xxxx 1010 0000 xxxx",
    "move, abs, neg, sqrt": "11101110 1x11 000x xxxx 1010 x1x0 xxxx",
    "half precision": "11101110 1x11 001x xxxx 1010 x1x0 xxxx",
    "compare": "11101110 1x11 0100 xxxx 1010 x1x0 xxxx | 11101110 1x11 0101 xxxx 1010 x100 0000",
    "integer": "11101110 1x11 1000 xxxx 1010 x1x0 xxxx | 11101110 1x11 110x xxxx 1010 x1x0 xxxx",
    "fixed point": "11101110 1x11 1x1x xxxx 1010 11x0 xxxx"
    " | 11101110 1x11 1x1x xxxx 1010 01x0 0xxx",
    "core register": "11101110 000x xxxx dddd 1010 x001 0000"
    " | 11101110 00xx xxxx dddd 1011 0001 0000",
    "two core registers": "11101100 010x aaaa dddd 1010 00x1 xxx0"
    " | 11101100 010x aaaa dddd 1011 0001 xxxx",
    "fpscr": "11101110 111x 0001 dddd 1010 0001 0000 | 11101110 1111 0001 1111 1010 0001 0000",
}

FLOAT_MEMORY = {
    "vldr, vstr": "11101101 xx0x nnnn xxxx 1010 xxxxxxxx | 11101101 x00x nnnn xxxx 1011 xxxxxxxx",
    "float lists": "11101100 1xxx nnnn 0xxx 1010 0000xxx1 | 11101101 001x nnnn 0xxx 1011 0000xx10",
}

M4_ONLY = DSP | FLOAT | FLOAT_MEMORY
WITH_ADDRESSES = MEMORY | BRANCHES | FLOAT_MEMORY
BY_CORE = {"m3": DATA | MEMORY | BRANCHES, "m4": DATA | MEMORY | BRANCHES | M4_ONLY}
GROUPS = [(core, name) for core, patterns in BY_CORE.items() for name in patterns]


def draw(random, alternatives):
    pattern = random.choice(alternatives.replace(" ", "").split("|"))
    for letter, register in zip("adnm", random.sample(range(13), 4), strict=True):
        pattern = pattern.replace(letter * 4, f"{register:04b}")
    assert len(pattern) in (16, 32), alternatives
    return int("".join(random.choice("01") if bit == "x" else bit for bit in pattern), 2)
