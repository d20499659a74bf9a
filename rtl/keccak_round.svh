// One round of Keccak-f[1600] (FIPS 202, section 3.3), as a task to include in a module.
// Lane (x, y) is bits 64 (x + 5 y) and up of a state.

function automatic logic [63:0] rotate_left(input logic [63:0] lane, input integer bits);
  rotate_left = (lane << bits) | (lane >> (64 - bits));
endfunction

// The offsets of rho (Table 2 of FIPS 202, modulo 64), from lane 24 down to lane 0.
localparam logic [25*6-1:0] RHO = {
  {6'd14, 6'd56, 6'd61, 6'd02, 6'd18},
  {6'd08, 6'd21, 6'd15, 6'd45, 6'd41},
  {6'd39, 6'd25, 6'd43, 6'd10, 6'd03},
  {6'd20, 6'd55, 6'd06, 6'd44, 6'd36},
  {6'd27, 6'd28, 6'd62, 6'd01, 6'd00}
};

// The first outputs of the shift register of Algorithm 5: seven for each round number.
function automatic logic [32*7-1:0] shift_register_outputs(input logic [7:0] start);
  logic [7:0] r;
  r = start;
  for (integer t = 0; t < 32 * 7; t++) begin
    shift_register_outputs[t] = r[0];
    r = {r[6:0], 1'b0} ^ (r[7] ? 8'h71 : 8'h00);  // x^8 = x^6 + x^5 + x^4 + 1
  end
endfunction

localparam logic [32*7-1:0] IOTA = shift_register_outputs(8'h01);

function automatic logic [63:0] round_constant(input logic [4:0] number);
  round_constant = '0;
  for (integer round = 0; round < 32; round++)
    if (number == 5'(round))
      for (integer j = 0; j < 7; j++) round_constant[(1<<j)-1] = IOTA[7*round+j];
endfunction

task automatic keccak_round(input logic [1599:0] state, input logic [4:0] number,
                            output logic [1599:0] next);
  logic [319:0] parity, effect;
  logic [1599:0] moved;

  parity = state[0+:320] ^ state[320+:320] ^ state[640+:320] ^ state[960+:320] ^ state[1280+:320];
  for (integer x = 0; x < 5; x++)
    effect[64*x+:64] = parity[64*((x+4)%5)+:64] ^ rotate_left(parity[64*((x+1)%5)+:64], 1);

  // Theta, rho and pi.
  for (integer x = 0; x < 5; x++)
    for (integer y = 0; y < 5; y++)
      moved[64*(y+5*((2*x+3*y)%5))+:64] = rotate_left(
          state[64*(x+5*y)+:64] ^ effect[64*x+:64], 32'(RHO[6*(x+5*y)+:6]));

  // Chi and iota.
  for (integer x = 0; x < 5; x++)
    for (integer y = 0; y < 5; y++)
      next[64*(x+5*y)+:64] =
          moved[64*(x+5*y)+:64] ^ (~moved[64*((x+1)%5+5*y)+:64] & moved[64*((x+2)%5+5*y)+:64]);
  next[63:0] = next[63:0] ^ round_constant(number);
endtask
