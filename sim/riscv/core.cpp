#include "Vbench.h"

extern "C" {
#include "core.h"
}

void core_tick(core_state *state) {
    static Vbench *const bench = new Vbench;
    bench->clk = 0;
    bench->eval();
    bench->clk = 1;
    bench->eval();
    state->pc = bench->pc;
    state->instruction = bench->instruction;
    state->cause = bench->cause;
    state->issues = bench->issues;
    state->compressed = bench->compressed;
    state->traps = bench->traps;
    state->registers[bench->load_register] = bench->load_result;
    state->registers[bench->alu_register] = bench->alu_result;
    state->registers[0] = 0;
}
