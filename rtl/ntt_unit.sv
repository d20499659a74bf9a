// The NTT unit: arithmetic in Z_q[x] / (x^n + 1) on an OBI bus. docs/riscv.md has the address map.
//
// It holds one working polynomial, which transforms change in place, and factors to multiply by.
// A command works on these alone. The other pointwise operations take one operand from the bus,
// a coefficient with each store, so that operand needs no room here and no second pass.
//
// Every step, from either source, goes through the one butterfly. An access that would see or
// spoil unfinished work is not granted until it is safe, so software never polls. Nothing that
// decides a grant depends on a coefficient.
module ntt_unit (
    input logic clk,
    input logic rst_n,

    // Whole words only. A read is answered in the cycle after its grant.
    input  logic        request,
    output logic        grant,
    input  logic        write,
    input  logic [15:2] address,
    /* verilator lint_off UNUSED */
    input  logic [31:0] write_data,  // the low 24 bits
    /* verilator lint_on UNUSED */
    output logic [31:0] read_data
);
  // Windows of 1,024 words.
  localparam logic [3:0] REGISTERS = 0, TWIDDLES = 1, WORK = 2, CENTRED = 3;
  localparam logic [3:0] ADD = 4, SUBTRACT = 5, MULTIPLY = 6, ACCUMULATE = 7;
  // Words of the first window.
  localparam logic [9:0] COMMAND = 0, FACTOR = 1;
  localparam logic [9:0] LAST = 2, MODULUS = 3, MODULUS_INVERSE = 4, R_SQUARED = 5;

  // One cycle in the memories and six in the butterfly.
  localparam integer DEPTH = 7;

  logic [3:0] window;
  logic [9:0] word;
  assign {window, word} = address;

  // ---- Settings and commands

  logic [22:0] q, q_inverse, r_squared;
  logic [10:0] factor_start;
  logic [ 9:0] last;
  logic stored, set_register;
  assign stored = grant && write;
  assign set_register = stored && window == REGISTERS;

  always_ff @(posedge clk) begin
    if (set_register) begin
      case (word)
        FACTOR: factor_start <= write_data[10:0];
        LAST: last <= write_data[9:0];
        MODULUS: q <= write_data[22:0];
        MODULUS_INVERSE: q_inverse <= write_data[22:0];
        R_SQUARED: r_squared <= write_data[22:0];
        default: ;
      endcase
    end
  end

  logic busy, drained, forward, keep, multiply, inverse, clear, transform, command_step;
  logic [10:0] command_index;
  logic [9:0] twiddle_index;
  logic [8:0] partner_row;
  assign transform = forward || inverse;

  ntt_sequencer sequencer (
      .command(set_register && word == COMMAND ? write_data[4:0] : 5'd0),
      .step   (command_step),
      .index  (command_index),
      .twiddle(twiddle_index),
      .*
  );

  // ---- The steps in the pipeline, youngest first

  logic [DEPTH-1:0] valid, subtracts;
  logic [11*DEPTH-1:0] indices;
  logic [9*DEPTH-1:0] partner_rows;
  logic pointwise, step, advance, in_flight;
  logic [10:0] index;

  assign drained = valid == 0;
  assign pointwise = window >= ADD && window <= ACCUMULATE;
  assign step = command_step || (stored && (window == WORK || pointwise));
  assign advance = grant || command_step || !drained;
  assign index = busy ? command_index : {1'b0, word};

  always_comb begin
    in_flight = 1'b0;
    for (integer i = 0; i < DEPTH; i++) in_flight |= valid[i] && indices[11*i+:10] == word;
  end
  assign grant = request && !busy && (window < WORK ? drained : !in_flight);

  always_ff @(posedge clk or negedge rst_n) begin
    if (!rst_n) valid <= '0;
    else valid <= {valid[DEPTH-2:0], step};
  end

  // What the youngest step, or a read, does with the words that the memories now give.
  logic adds_to_work, takes_factor, centres;
  logic [22:0] operand;

  always_ff @(posedge clk) begin
    if (advance) begin
      indices <= {indices[11*(DEPTH-1)-1:0], index};
      partner_rows <= {partner_rows[9*(DEPTH-1)-1:0], partner_row};
      subtracts <= {subtracts[DEPTH-2:0], !busy && window == SUBTRACT};
      adds_to_work <= busy ? transform : window != WORK && window != MULTIPLY;
      takes_factor <= busy ? multiply : window == MULTIPLY || window == ACCUMULATE;
      centres <= window == CENTRED;
      operand <= busy ? '0 : write_data[22:0] + (write_data[23] ? q : '0);
    end
  end

  // ---- Memories

  logic [22:0] first, second, factor, twiddle;
  logic retires;
  logic [10:0] retiring;
  assign retires  = valid[DEPTH-1];
  assign retiring = indices[11*(DEPTH-1)+:11];

  // The indices of a butterfly differ in one bit, so with the bank chosen by the parity of an
  // index, both of its coefficients are read in one cycle and written in one.
  logic [2*23-1:0] banks;
  for (genvar bank = 0; bank < 2; bank++) begin : work
    logic reads_first, writes_first;
    assign reads_first  = ^index[9:0] == 1'(bank);
    assign writes_first = ^retiring[9:0] == 1'(bank);

    ntt_memory #(.ADDRESS_BITS(9)) memory (
        .clk,
        .read         (advance),
        .read_address (reads_first ? index[9:1] : partner_row),
        .read_data    (banks[23*bank+:23]),
        .write        (retires && !keep && (writes_first || transform)),
        .write_address(writes_first ? retiring[9:1] : partner_rows[9*(DEPTH-1)+:9]),
        .write_data   (writes_first && !subtracts[DEPTH-1] ? first : second)
    );
  end

  ntt_memory #(.ADDRESS_BITS(11)) factors (
      .clk,
      .read         (advance),
      .read_address (factor_start + index),
      .read_data    (factor),
      .write        (retires && (keep || clear)),
      .write_address(factor_start + retiring),
      .write_data   (first)
  );

  // Twiddle 0 is R, which makes a product that changes nothing.
  ntt_memory #(.ADDRESS_BITS(10)) twiddles (
      .clk,
      .read         (advance),
      .read_address (transform ? twiddle_index : 10'd0),
      .read_data    (twiddle),
      .write        (stored && window == TWIDDLES),
      .write_address(word),
      .write_data   (write_data[22:0])
  );

  // ---- Arithmetic

  logic [22:0] own, other;
  assign {other, own} = ^indices[9:0] ? {banks[0+:23], banks[23+:23]} : banks;

  ntt_butterfly butterfly (
      .x(adds_to_work ? own : 23'd0),
      .y(transform ? other : keep || multiply ? own : operand),
      .w(keep ? r_squared : takes_factor ? factor : twiddle),
      .*
  );

  assign read_data = 32'(own) - (centres && own > q >> 1 ? 32'(q) : '0);
endmodule
