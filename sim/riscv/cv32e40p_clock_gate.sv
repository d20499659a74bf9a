// The core leaves its clock gate to the integrator. It only saves power while the core sleeps, so
// the simulation does without, and has a single clock to follow.
module cv32e40p_clock_gate (
    input  logic clk_i,
    /* verilator lint_off UNUSED */
    input  logic en_i,
    input  logic scan_cg_en_i,
    /* verilator lint_on UNUSED */
    output logic clk_o
);
  assign clk_o = clk_i;
endmodule
