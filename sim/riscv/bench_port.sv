// The handshake of one OBI port. It grants at once and answers in the next cycle, except in cycles
// where it is told to hold back the one or the other.
module bench_port (
    input  logic clk,
    input  logic hold_grant,
    input  logic hold_answer,
    input  logic request,
    output logic grant,
    output logic answered
);
  logic owed = 1'b0;

  assign answered = owed && !hold_answer;
  assign grant = !hold_grant && (!owed || answered);

  always_ff @(posedge clk) owed <= (request && grant) || (owed && !answered);
endmodule
