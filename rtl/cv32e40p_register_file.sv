// The Keccak unit: a register file for the CV32E40P that can apply one round to 50 of its
// registers in one cycle. docs/riscv.md gives the rules for software.
//
// The core leaves this module to its integrator, which fixes the name, the parameters and the
// ports. Addresses 0 to 31 are x0 to x31, and with FPU = 1, 32 to 63 are f0 to f31. The state is
// x14 to x31 and then f0 to f31, low word first. With FPU = 0 this is a plain register file.
//
// The unpatched decoder traps on custom opcodes, so a round is asked for with a write to x0, which
// otherwise does nothing: `addi x0, x0, -2047 + 2 * round`. The value is odd so that no jump, which
// writes its return address to x0, can look like it.
module cv32e40p_register_file #(
    parameter integer ADDR_WIDTH = 6,
    parameter integer DATA_WIDTH = 32,
    parameter integer FPU = 1,
    /* verilator lint_off UNUSED */
    parameter integer ZFINX = 0
) (
    input logic rst_n,  // RISC-V leaves registers undefined at reset
    input logic scan_cg_en_i,
    /* verilator lint_on UNUSED */
    input logic clk,

    input  logic [ADDR_WIDTH-1:0] raddr_a_i,
    output logic [DATA_WIDTH-1:0] rdata_a_o,
    input  logic [ADDR_WIDTH-1:0] raddr_b_i,
    output logic [DATA_WIDTH-1:0] rdata_b_o,
    input  logic [ADDR_WIDTH-1:0] raddr_c_i,
    output logic [DATA_WIDTH-1:0] rdata_c_o,

    // From loads.
    input logic [ADDR_WIDTH-1:0] waddr_a_i,
    input logic [DATA_WIDTH-1:0] wdata_a_i,
    input logic                  we_a_i,

    // From the ALU, whose instruction is the later of the two. It writes no f register.
    input logic [ADDR_WIDTH-1:0] waddr_b_i,
    input logic [DATA_WIDTH-1:0] wdata_b_i,
    input logic                  we_b_i
);
  `include "keccak_round.svh"

  localparam integer INDEX_BITS = FPU != 0 ? 6 : 5;
  localparam integer FIRST_OF_STATE = 14;
  localparam integer STATE_WORDS = FPU != 0 ? 50 : 0;
  localparam logic [31:0] ROUND_ZERO = -2047, ROUND_BITS = 'b111110;

  (* mem2reg *) logic [DATA_WIDTH-1:0] registers[2**INDEX_BITS];

  assign rdata_a_o = raddr_a_i == 0 ? '0 : registers[raddr_a_i[INDEX_BITS-1:0]];
  assign rdata_b_o = raddr_b_i == 0 ? '0 : registers[raddr_b_i[INDEX_BITS-1:0]];
  assign rdata_c_o = raddr_c_i == 0 ? '0 : registers[raddr_c_i[INDEX_BITS-1:0]];

  logic round_asked;
  assign round_asked = we_b_i && waddr_b_i == 0 && (wdata_b_i & ~ROUND_BITS) == ROUND_ZERO;

  // The round is computed inside the branch, so that a simulator pays for it only when it is used.
  always_ff @(posedge clk) begin
    if (we_a_i) registers[waddr_a_i[INDEX_BITS-1:0]] <= wdata_a_i;
    if (we_b_i) registers[INDEX_BITS'(waddr_b_i[4:0])] <= wdata_b_i;
    if (FPU != 0 && round_asked) begin : apply_round
      logic [1599:0] state, next;
      for (integer i = 0; i < STATE_WORDS; i++) state[32*i+:32] = registers[FIRST_OF_STATE+i];
      keccak_round(state, wdata_b_i[5:1], next);
      for (integer i = 0; i < STATE_WORDS; i++) registers[FIRST_OF_STATE+i] <= next[32*i+:32];
    end
    registers[0] <= '0;
  end
endmodule
