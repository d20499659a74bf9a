// Steps through a command of the NTT unit: one butterfly or one coefficient a cycle. It sees no
// data, so a command's time depends on n alone.
module ntt_sequencer (
    input logic clk,
    input logic rst_n,

    input  logic [4:0] command,  // phases to run, lowest bit first; zero while busy
    input  logic [9:0] last,     // n - 1
    input  logic       drained,  // no step is in the pipeline
    output logic       busy,

    // The running phase. It lasts until its last step has left the pipeline.
    output logic forward,
    output logic keep,
    output logic multiply,
    output logic inverse,
    output logic clear,

    output logic        step,
    output logic [10:0] index,        // of the coefficient, or of a butterfly's first
    output logic [ 8:0] partner_row,  // the index of its second, without the lowest bit
    output logic [ 9:0] twiddle
);
  logic [4:0] pending, phase;
  logic [10:0] count;  // steps so far in this pass
  logic [9:0] distance;  // between the coefficients of a butterfly: a power of two
  logic draining;  // a pass reads what the one before wrote, so it waits for that

  assign phase = pending & -pending;
  assign {clear, inverse, multiply, keep, forward} = phase;
  assign busy = pending != 0;
  assign step = busy && !draining;

  logic transform, pass_ends, phase_ends;
  logic [9:0] within_block, half_n;
  assign transform = forward || inverse;
  assign within_block = distance - 1;
  assign half_n = last ^ (last >> 1);

  // Butterfly number `count` joins the indices that have a 0 and a 1 put in at bit `distance`.
  assign index = transform ? count + (count & {1'b1, ~within_block}) : count;
  assign partner_row = index[9:1] | distance[9:1];

  assign pass_ends = clear ? &count : count[9:0] == (transform ? last >> 1 : last);
  assign phase_ends = forward ? distance == 1 : !inverse || distance == half_n;

  // The phase that starts in this cycle, if one does.
  logic next_pass;
  logic [4:0] starting;
  assign next_pass = draining && drained;
  assign starting = next_pass && phase_ends ? pending & ~phase : command;

  always_ff @(posedge clk or negedge rst_n) begin
    if (!rst_n) begin
      pending  <= '0;
      draining <= 1'b0;
      count    <= '0;
    end else begin
      if (!busy || (next_pass && phase_ends)) pending <= starting;
      if (step) count <= pass_ends ? '0 : count + 1;
      draining <= step ? pass_ends : !next_pass && draining;
    end
  end

  // Forward takes twiddles 1 to n - 1, one for each block of butterflies. Inverse goes back down.
  always_ff @(posedge clk) begin
    if (starting != 0) begin
      distance <= starting[0] ? half_n : 1;
      twiddle  <= starting[0] ? 1 : last;
    end else if (next_pass) begin
      distance <= forward ? distance >> 1 : distance << 1;
    end else if (step && (count[9:0] & within_block) == within_block) begin
      twiddle <= forward ? twiddle + 1 : twiddle - 1;
    end
  end
endmodule
