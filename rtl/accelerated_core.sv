// The CV32E40P with both accelerators. The Keccak unit is inside it, as its register file. The NTT
// unit takes 64 KiB of the data bus, and every other access goes out through the ports (OBI).
module accelerated_core #(
    parameter logic [15:0] NTT_UNIT_PAGE = 16'h3000
) (
    input logic clk,
    input logic rst_n,
    input logic [31:0] boot_address,
    input logic timer_interrupt,

    output logic        fetch_request,
    input  logic        fetch_grant,
    output logic [31:0] fetch_address,
    input  logic        fetch_answered,
    input  logic [31:0] fetch_data,

    output logic        request,
    input  logic        grant,
    output logic        write,
    output logic [ 3:0] byte_enable,
    output logic [31:0] address,
    output logic [31:0] write_data,
    input  logic        answered,
    input  logic [31:0] read_data
);
  logic core_request, for_unit, unit_grant, unit_answered;
  logic [31:0] unit_data;

  // Answers must come in order. The unit gives its own after one cycle, so it is not asked while
  // the outside owes one. The core has at most two accesses open.
  logic [1:0] owed;

  assign for_unit = address[31:16] == NTT_UNIT_PAGE;
  assign request  = core_request && !for_unit;

  always_ff @(posedge clk or negedge rst_n) begin
    if (!rst_n) begin
      owed <= '0;
      unit_answered <= 1'b0;
    end else begin
      owed <= owed + 2'(request && grant) - 2'(answered);
      unit_answered <= unit_grant;
    end
  end

  ntt_unit ntt_unit (
      .request  (core_request && for_unit && owed == 2'(answered)),
      .grant    (unit_grant),
      .address  (address[15:2]),
      .read_data(unit_data),
      .*
  );

  // FPU = 1 gives the f registers with their loads and stores. No FPU is attached.
  /* verilator lint_off PINCONNECTEMPTY */
  cv32e40p_core #(.FPU(1), .NUM_MHPMCOUNTERS(0)) core (
      .clk_i(clk),
      .rst_ni(rst_n),
      .pulp_clock_en_i(1'b1),
      .scan_cg_en_i(1'b0),
      .fetch_enable_i(1'b1),
      .core_sleep_o(),
      .boot_addr_i(boot_address),
      .mtvec_addr_i(boot_address),
      .hart_id_i('0),

      .instr_req_o(fetch_request),
      .instr_gnt_i(fetch_grant),
      .instr_addr_o(fetch_address),
      .instr_rvalid_i(fetch_answered),
      .instr_rdata_i(fetch_data),

      .data_req_o(core_request),
      .data_gnt_i(for_unit ? unit_grant : grant),
      .data_we_o(write),
      .data_be_o(byte_enable),
      .data_addr_o(address),
      .data_wdata_o(write_data),
      .data_rvalid_i(unit_answered || answered),
      .data_rdata_i(unit_answered ? unit_data : read_data),

      .irq_i({24'd0, timer_interrupt, 7'd0}),
      .irq_ack_o(),
      .irq_id_o(),

      .apu_busy_o(),
      .apu_req_o(),
      .apu_gnt_i(1'b0),
      .apu_operands_o(),
      .apu_op_o(),
      .apu_flags_o(),
      .apu_rvalid_i(1'b0),
      .apu_result_i('0),
      .apu_flags_i('0),

      .dm_halt_addr_i('0),
      .dm_exception_addr_i('0),
      .debug_req_i(1'b0),
      .debug_havereset_o(),
      .debug_running_o(),
      .debug_halted_o()
  );
  /* verilator lint_on PINCONNECTEMPTY */
endmodule
