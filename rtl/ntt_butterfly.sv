// The arithmetic of the NTT unit: one butterfly a cycle, each taking six cycles whatever its data.
// With R = 2^23, and all modulo q:
//
//   forward   first = x + y w / R     second = x - y w / R
//   inverse   first = (x + y) / 2     second = (y - x) w / (2 R)
//
// q is odd and below R, and every input and output is in [0, q).
module ntt_butterfly (
    input logic clk,
    input logic advance,  // low freezes the pipeline

    // These stay the same while anything is in the pipeline.
    input logic [22:0] q,
    input logic [22:0] q_inverse,  // modulo R
    input logic        inverse,

    input  logic [22:0] x,
    input  logic [22:0] y,
    input  logic [22:0] w,
    output logic [22:0] first,
    output logic [22:0] second
);
  // In: -q <= value < q, in two's complement.
  function automatic logic [22:0] lift(input logic [23:0] value);
    lift = value[22:0] + (value[23] ? q : '0);
  endfunction

  function automatic logic [22:0] subtract(input logic [22:0] a, input logic [22:0] b);
    subtract = lift({1'b0, a} - {1'b0, b});
  endfunction

  function automatic logic [22:0] add(input logic [22:0] a, input logic [22:0] b);
    add = lift({1'b0, a} + {1'b0, b} - {1'b0, q});
  endfunction

  function automatic logic [22:0] halve(input logic [22:0] a);
    halve = 23'(({1'b0, a} + (a[0] ? {1'b0, q} : '0)) >> 1);
  endfunction

  // A name ends with the number of its stage.
  logic [22:0] x1, x2, x3, x4, x5;
  logic [22:0] y1, w1, multiple3, high3, high4, correction4, product5;
  logic [45:0] wide2;

  always_ff @(posedge clk) begin
    if (advance) begin
      x1 <= inverse ? add(x, y) : x;
      y1 <= inverse ? subtract(y, x) : y;
      w1 <= w;
      {x2, x3, x4, x5} <= {x1, x2, x3, x4};

      // Montgomery's reduction: y w and a multiple of q agree in their low halves, so the
      // difference of their high halves, both below q, is y w / R.
      wide2 <= 46'(y1) * 46'(w1);
      multiple3 <= wide2[22:0] * q_inverse;
      high3 <= wide2[45:23];
      correction4 <= 23'((46'(multiple3) * 46'(q)) >> 23);
      high4 <= high3;
      product5 <= subtract(high4, correction4);

      first <= inverse ? halve(x5) : add(x5, product5);
      second <= inverse ? halve(product5) : subtract(x5, product5);
    end
  end
endmodule
