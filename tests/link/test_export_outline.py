"""Cutting defaults out of C, and joining sources, on the awkward things that a variant may hold."""

import pytest
from exporting import run

from mupq.base.errors import BuildError
from mupq.build.export import folder, settle, single

COMPILER_H = "/* Weak. */\n#define REPLACEABLE __attribute__((weak))\n"
DEFAULTS = """#include "compiler.h"

static const int table[] = {1, 2};
static int shared(void) { return 1; }

/* Only for the dead. */
static int helper(void) { return table[shared()]; }

/* A } in a comment. */
REPLACEABLE int
dead(int (*callback)(int))
{
    if (callback) { return '}' + sizeof "}"; }
    return helper();
}

REPLACEABLE int live(void) { return shared(); } // dead
"""


def test_a_replaced_default_goes_with_what_only_it_used():
    files = {
        "compiler.h": COMPILER_H,
        "defaults.c": DEFAULTS,
        "all_dead.c": '#include "compiler.h"\nREPLACEABLE int other(void) { return 0; }\n',
        "own.c": "int dead(void) { return 0; }\nint other(void) { return 1; }\n",
    }
    assert settle.replacements(files, "", ["gcc"]) == {
        "compiler.h": "",
        "defaults.c": '#include "compiler.h"\n\nstatic int shared(void) { return 1; }\n\n'
        "REPLACEABLE int live(void) { return shared(); } // dead\n",
        "own.c": files["own.c"],
    }


@pytest.mark.parametrize(
    ("flag", "definer"), [("-munaligned-access", "own.S"), ("-mno-unaligned-access", "defaults.c")]
)
def test_a_default_stays_for_assembly_that_needs_unaligned_access(flag, definer):
    files = {
        "compiler.h": COMPILER_H,
        "defaults.c": '#include "compiler.h"\nREPLACEABLE int f(void) { return 0; }\n',
        "own.S": "#ifdef __ARM_FEATURE_UNALIGNED\n.global f\nf: bx lr\n#endif\n",
    }
    compiler = ["arm-none-eabi-gcc", "-mcpu=cortex-m3", "-mthumb"]
    settled = settle.replacements(files, "", compiler)
    defined = folder.symbols(settled, [*compiler, flag, "-DREPLACEABLE="])
    assert [source for source, own in defined.items() if "f" in own] == [definer]


@pytest.mark.parametrize("directive", [".section", ".pushsection"])
def test_an_avrs_tables_come_first_however_their_section_is_opened(directive):
    assert settle.flash_tables("a.S", f"{directive} .progmem.t") == f"{directive} .progmem.gcc.t"


def test_a_default_that_cannot_be_cut_stops_the_export():
    files = {
        "hidden.c": "__attribute__((weak)) int f(void) { return 0; }\nint g(void) { return 0; }\n",
        "own.c": "int f(void) { return 1; }\n",
    }
    with pytest.raises(BuildError, match=r"hidden\.c and own\.c both define f"):
        settle.check_each_defined_once(settle.replacements(files, "", ["gcc"]), ["gcc"])


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_joined_sources_keep_their_own_names(compiler, tmp_path):
    c = """#if %(n)d == 2
#include "late.h"
#endif
#define OWN %(n)d
enum { VALUE = OWN, OTHER };
typedef struct box { int in[OWN]; } box;
static int get(void) { return VALUE * (int)(sizeof(box) / sizeof(int)); }
int c%(n)d(void) { return get(); }
"""
    assembly = """#include "put.h"
#define OWN %(n)d
.macro own
.Lhere:
there: put OWN
.endm
#if 0
.macro never
.endm
#endif
.data
.global s%(n)d
s%(n)d: own
"""
    files = {
        "export.h": "#define OWN_FRAME\n",
        "api.h": "#ifndef API_H\n#define API_H\nextern char s1, s2;\n#endif\n",
        "late.h": "#ifndef LATE_H\n#define LATE_H\n#define LATE 0\n#endif\n",
        "put.h": "#ifndef PUT_H\n#define PUT_H\n.macro put x\n.byte \\x\n.endm\n#endif\n",
        **{f"{n}.c": c % {"n": n} for n in (1, 2)},
        **{f"s{n}.S": assembly % {"n": n} for n in (1, 2)},
        "main.c": "int main(void) { return LATE + (c1() != 1) + (c2() != 4) + (s2 != 2 * s1); }",
    }
    folder.save(single.join(files, "all"), tmp_path)
    run([compiler, "-Werror", "all.c", "all_asm.S"], tmp_path)
    run(["./a.out"], tmp_path)
