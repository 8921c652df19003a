// A self-routing network under any tags, stalls and packet lengths. Each flit carries the output that
// its tag names, so it can be checked where it leaves, and a mark by which any one can be followed.
module weft_delivery_bench #(
    parameter int Ports      = 2,
    parameter int Stages     = 1,
    parameter bit XorTag     = 1'b0,
    parameter bit Drop       = 1'b0,
    parameter bit Registered = 1'b0,

    localparam int IndexWidth = $clog2(Ports),

    // As in weft_staged_network.
    parameter logic [8*Stages-1:0] TagBits = 8'd0,
    parameter logic [(Stages+1)*Ports*IndexWidth-1:0] Feeders = 4'b1010,
    // The output that a tag names is that of tag 0 from its source, with some bits flipped for each
    // tag bit that is set.
    parameter logic [Ports*IndexWidth-1:0] OutputOfZero = 2'b00,
    parameter logic [Stages*IndexWidth-1:0] Flips = 1'b1
) (
    input logic                    clk_i,
    input logic                    rst_ni,
    input logic [       Ports-1:0] valid_i,
    input logic [       Ports-1:0] last_i,
    input logic [       Ports-1:0] mark_i,
    input logic [Ports*Stages-1:0] tag_i,
    input logic [       Ports-1:0] ready_i
);

  localparam int DataWidth = 1 + IndexWidth;

  logic [Ports-1:0] in_ready, out_valid, out_mark, misdelivered;
  logic [Ports*DataWidth-1:0] in_data, out_data;
  logic [Stages-1:0] drops;
  logic fresh_q;

  for (genvar i = 0; i < Ports; i++) begin : gen_terminal
    logic [IndexWidth-1:0] destination;

    always_comb begin
      destination = OutputOfZero[i*IndexWidth+:IndexWidth];
      for (int b = 0; b < Stages; b++) if (tag_i[i*Stages+b]) destination ^= Flips[b*IndexWidth+:IndexWidth];
    end

    assign in_data[i*DataWidth+:DataWidth] = {mark_i[i], destination};
    assign misdelivered[i] = out_valid[i] && out_data[i*DataWidth+:IndexWidth] != IndexWidth'(i);
    assign out_mark[i] = out_data[i*DataWidth+IndexWidth];
  end

  weft_staged_network #(
      .Ports     (Ports),
      .Stages    (Stages),
      .DataWidth (DataWidth),
      .XorTag    (XorTag),
      .Drop      (Drop),
      .Registered(Registered),
      .TagBits   (TagBits),
      .Feeders   (Feeders)
  ) u_network (
      .clk_i,
      .rst_ni,
      .states_i   ({(Stages * Ports) {1'b0}}),
      .in_valid_i (valid_i),
      .in_ready_o (in_ready),
      .in_last_i  (last_i),
      .in_tag_i   (tag_i),
      .in_mask_i  ({(Stages * Ports) {1'b0}}),
      .in_data_i  (in_data),
      .out_valid_o(out_valid),
      .out_ready_i(ready_i),
      .out_last_o (),
      .out_data_o (out_data),
      .drop_o     (drops)
  );

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      fresh_q <= 1'b1;
    end else begin
      fresh_q <= 1'b0;

      flits_leave_only_where_their_tags_say : assert (misdelivered == '0);
      accepted_flits_arrive :
      assert (Registered || |drops || (valid_i & in_ready & mark_i) == '0 || |(out_valid & ready_i & out_mark));
      an_idle_network_takes_a_flit : assert (!fresh_q || valid_i == '0 || !(&ready_i) || |(valid_i & in_ready));
      sees_a_delivery : cover (|(out_valid & ready_i));
    end
  end

endmodule
