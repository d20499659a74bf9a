// A block RAM with one port for reading and one for writing. A read takes one cycle.
module ntt_memory #(
    parameter integer ADDRESS_BITS = 10,
    parameter integer WIDTH = 23
) (
    input logic clk,

    input  logic                    read,
    input  logic [ADDRESS_BITS-1:0] read_address,
    output logic [       WIDTH-1:0] read_data,

    input logic                    write,
    input logic [ADDRESS_BITS-1:0] write_address,
    input logic [       WIDTH-1:0] write_data
);
  (* ram_style = "block" *) logic [WIDTH-1:0] words[2**ADDRESS_BITS];

  always_ff @(posedge clk) begin
    if (read) read_data <= words[read_address];
    if (write) words[write_address] <= write_data;
  end
endmodule
