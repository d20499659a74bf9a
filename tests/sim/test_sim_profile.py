import pytest

SOURCE = r"""
#define FUNCTION __attribute__((noipa))
FUNCTION void leaf(void) { __asm__ volatile("nop; nop; nop"); }
FUNCTION void tail(void) { leaf(); }
FUNCTION int recurse(int n) {
    volatile int frame[25];
    frame[0] = n ? recurse(n - 1) : 0;
    return frame[0] + 1;
}
void local(void), falls(void);
__asm__(".text; .thumb_func; local: push {lr}; bl 1f; bl 1f; pop {pc}; 1: bx lr;"
        ".thumb_func; falls: nop; .thumb_func; landing: bx lr");
void systick_handler(void) {}

FUNCTION void outer(void) { leaf(); leaf(); tail(); recurse(3); local(); falls(); put_byte('\n'); }

int main(void) {
    hal_timer_start();
    outer();
    uint32_t first = hal_timer_stop();
    REGISTER(0xe000e014) = 99;
    REGISTER(0xe000e010) = 7;
    hal_timer_start();
    recurse(100);
    uint32_t second = hal_timer_stop();
    REGISTER(0xe000e010) = 0;
    report("first", first), report("second", second);
    return 0;
}
"""


@pytest.fixture(scope="module")
def profiled(program):
    return program(SOURCE)


@pytest.fixture(scope="module")
def windows(profiled):
    return profiled.lines_of("--profile")


def test_every_view_sums_to_what_the_timer_saw(profiled, windows):
    timer = [int(word) for word in profiled.run().stdout.split()[1::2]]
    overheads = {seen - window["cycles"] for seen, window in zip(timer, windows, strict=True)}
    assert overheads <= {6, 7}  # inside the timer's own functions
    for window in windows:
        assert sum(stack["self"] for stack in window["stacks"]) == window["cycles"]
        assert sum(function["self"] for function in window["functions"]) == window["cycles"]
        assert sum(cycles for _, cycles, _ in window["addresses"]) == window["cycles"]
        assert window["stacks"][0]["inclusive"] == window["cycles"]


def test_calls_tail_calls_recursion_and_local_subroutines(windows):
    calls = {" ".join(stack["path"][2:]): stack["calls"] for stack in windows[0]["stacks"][2:]}
    expected = {"leaf": 2, "tail": 1, "tail leaf": 1, "local": 1, "falls": 1, "falls landing": 1}
    expected |= {" ".join(["recurse"] * depth): 1 for depth in range(1, 5)} | {"put_byte": 1}
    assert calls == expected
    functions = {function["name"]: function for function in windows[0]["functions"]}
    leaves = [stack["self"] for stack in windows[0]["stacks"] if stack["path"][-1] == "leaf"]
    assert (functions["leaf"]["calls"], functions["leaf"]["self"]) == (3, sum(leaves))
    assert leaves[1] in (6, 7)  # three nops and a return, perhaps to an unaligned instruction
    assert functions["tail"]["inclusive"] == functions["tail"]["self"] + leaves[1]
    assert functions["recurse"]["inclusive"] == functions["recurse"]["self"]


def test_an_interrupt_is_a_call(windows):
    (handler,) = (each for each in windows[1]["functions"] if each["name"] == "systick_handler")
    assert abs(handler["calls"] - windows[1]["cycles"] / 100) <= 1


def test_the_deepest_stack(windows):
    deepest = windows[0]["deepest"]
    assert deepest["path"] == ["main", "outer", *["recurse"] * 4]
    assert 4 * 104 < deepest["bytes"] < 4 * 104 + 64


def test_profiling_changes_no_cycle(profiled, tmp_path):
    assert profiled.run().stdout == profiled.run("--profile", tmp_path / "profile").stdout
