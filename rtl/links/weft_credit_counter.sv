// Counts the credits for one downstream queue. A credit returned in cycle t can be spent in t + 1.
module weft_credit_counter #(
    parameter int Depth = 4,  // slots downstream, and so credits after reset

    localparam int CountWidth = $clog2(Depth + 1)
) (
    input  logic                  clk_i,
    input  logic                  rst_ni,
    input  logic                  spend_i,       // a flit leaves; only while has_credit_o; late signal
    input  logic                  return_i,      // a credit arrives
    output logic                  has_credit_o,  // at least one credit is held; registered
    output logic [CountWidth-1:0] spent_o        // credits that are out
);

  // The count starts so high that the last credit sets its top bit.
  localparam int Top = $clog2(Depth);
  localparam logic [Top:0] Start = (Top + 1)'((1 << Top) - Depth);

  logic [Top:0] count_q, flips;

  assign has_credit_o = !count_q[Top];
  assign spent_o     = CountWidth'(count_q - Start);

  // An adder would put a carry chain behind spend_i.
  for (genvar i = 0; i <= Top; i++) begin : gen_bit
    localparam logic [Top:0] Below = {(Top + 1) {1'b1}} >> (Top + 1 - i);
    assign flips[i] = spend_i ? !return_i && (count_q & Below) == Below : return_i && (count_q & Below) == '0;
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) count_q <= Start;
    else count_q <= count_q ^ flips;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i or negedge rst_ni) begin
    if (rst_ni) begin
      expects_a_credit : assert (!spend_i || has_credit_o);
      expects_no_spare_credit : assert (!return_i || spent_o != '0);
      count_is_in_range : assert (32'(count_q) - 32'(Start) <= 32'(Depth));
      available_until_all_are_spent : assert (has_credit_o == (spent_o != CountWidth'(Depth)));
    end
  end
`endif

endmodule
