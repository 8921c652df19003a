// One VC of a link, from the sender's credit counter to the receiver's queue and back. The sender
// sends whenever it likes and has a credit, and the receiver pops whenever it likes and has a flit.
module weft_link_bench #(
    parameter int Depth     = 4,
    parameter int Registers = 1   // in each direction
) (
    input logic clk_i,
    input logic rst_ni,
    input logic send_i,
    input logic take_i
);

  localparam int CountWidth = $clog2(Depth + 1);

  logic available, occupied;
  logic [CountWidth-1:0] spent;
  logic [Registers:0] flits, credits;

  // Yosys joins this wire to the one of that name when it flattens the design.
  (* hierconn *) logic [(Depth > 1 ? $clog2(Depth) : 1):0] \u_queue.held_q ;
  (* hierconn *) logic [(Depth > 1 ? $clog2(Depth) : 1):0] \u_queue.kept_q ;

  assign flits[0]   = send_i && available;
  assign credits[0] = take_i && occupied;

  weft_credit_counter #(
      .Depth(Depth)
  ) u_credits (
      .clk_i,
      .rst_ni,
      .spend_i    (flits[0]),
      .return_i   (credits[Registers]),
      .has_credit_o(available),
      .spent_o    (spent)
  );

  for (genvar i = 0; i < Registers; i++) begin : gen_register
    weft_delay #(
        .ControlWidth(2)
    ) u_register (
        .clk_i,
        .rst_ni,
        .control_i({flits[i], credits[i]}),
        .data_i   (1'b0),
        .control_o({flits[i+1], credits[i+1]}),
        .data_o   ()
    );
  end

  weft_fifo #(
      .Width(1),
      .Depth(Depth)
  ) u_queue (
      .clk_i,
      .rst_ni,
      .push_i  (flits[Registers]),
      .data_i  (1'b0),
      .pop_i   (credits[0]),
      .keep_i  (1'b0),
      .rewind_i(1'b0),
      .valid_o (occupied),
      .data_o  (),
      .next_o  ()
  );

  // Wide enough for a full queue and full links.
  localparam int SumWidth = $clog2(2 * Depth + 2 * Registers + 2) + 1;
  logic [SumWidth-1:0] accounted;

  always_comb begin
    accounted = SumWidth'(\u_queue.held_q );
    for (int i = 1; i <= Registers; i++) accounted = accounted + SumWidth'(flits[i]) + SumWidth'(credits[i]);
  end

  always @(posedge clk_i or negedge rst_ni) begin
    if (rst_ni) begin
      credits_are_conserved : assert (SumWidth'(spent) == accounted);
      nothing_is_kept : assert (\u_queue.kept_q == '0);
      sees_a_credit_return : cover (credits[Registers]);
    end
  end

endmodule
