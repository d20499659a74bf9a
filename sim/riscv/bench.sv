// Joins the accelerated core to the memories and devices of bus.c, and shows main.c what it does.
module bench (
    input logic clk,

    output logic        issues,       // an instruction leaves the decoder, and will complete
    output logic [31:0] pc,
    output logic [31:0] instruction,  // a compressed one comes expanded
    output logic        compressed,
    output logic        traps,
    output logic [ 5:0] cause,        // bit 5 marks an interrupt

    // What a load and the ALU write to the registers in this cycle. Register 0 stands for none.
    output logic [ 5:0] load_register,
    output logic [31:0] load_result,
    output logic [ 5:0] alu_register,
    output logic [31:0] alu_result
);
  import "DPI-C" function int unsigned bus_fetch(int unsigned address);
  import "DPI-C" function int unsigned bus_read(int unsigned address);
  import "DPI-C" function void bus_write(
    int unsigned address, int unsigned data, int unsigned bytes);
  import "DPI-C" function int unsigned bus_next_cycle();

  logic rst_n = 1'b0, timer_interrupt;
  logic [4:0] this_cycle = '0;
  logic [3:0] holds;
  assign {timer_interrupt, holds} = this_cycle;

  logic fetch_request, fetch_grant, fetch_answered, request, grant, write, answered;
  logic [31:0] fetch_address, fetch_data, address, write_data, read_data;
  logic [3:0] byte_enable;

  accelerated_core system (.boot_address('0), .*);

  bench_port fetch_port (
      .clk,
      .hold_grant (holds[0]),
      .hold_answer(holds[1]),
      .request    (fetch_request),
      .grant      (fetch_grant),
      .answered   (fetch_answered)
  );
  bench_port data_port (.hold_grant(holds[2]), .hold_answer(holds[3]), .*);

  always_ff @(posedge clk) begin
    rst_n <= 1'b1;
    this_cycle <= 5'(bus_next_cycle());
    if (fetch_request && fetch_grant) fetch_data <= bus_fetch(fetch_address);
    if (request && grant) begin
      if (write) bus_write(address, write_data, 32'(byte_enable));
      else read_data <= bus_read(address);
    end
  end

  assign issues = system.core.id_stage_i.minstret;
  assign pc = system.core.pc_id;
  assign instruction = system.core.instr_rdata_id;
  assign compressed = system.core.is_compressed_id;
  assign traps = system.core.csr_save_cause;
  assign cause = system.core.csr_cause;
  assign load_register = system.core.regfile_we_wb ? system.core.regfile_waddr_fw_wb_o : '0;
  assign load_result = system.core.regfile_wdata;
  assign alu_register = system.core.regfile_alu_we_fw ? system.core.regfile_alu_waddr_fw : '0;
  assign alu_result = system.core.regfile_alu_wdata_fw;
endmodule
