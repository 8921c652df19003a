// A 2x2 switch that routes by one bit of each flit. A packet keeps its output until its last flit,
// and the inputs take turns. With Slow set, each output has a register that passes a flit every
// other cycle.
module my_switch #(
    parameter int Width  = 8,    // of a flit, whose top bit is `last`
    parameter int TagBit = 0,    // where in a flit the routing bit is: 1 for the lower output
    parameter bit Slow   = 1'b0
) (
    input  logic                  clk,
    input  logic                  rst,
    input  logic [1:0]            in_valid,
    output logic [1:0]            in_ready,
    input  logic [1:0][Width-1:0] in_flit,
    output logic [1:0]            out_valid,
    input  logic [1:0]            out_ready,
    output logic [1:0][Width-1:0] out_flit
);

  logic [1:0] wants_lower, source, ready;

  assign wants_lower = {in_flit[1][TagBit], in_flit[0][TagBit]};
  assign in_ready = {source[wants_lower[1]] && ready[wants_lower[1]], !source[wants_lower[0]] && ready[wants_lower[0]]};

  for (genvar o = 0; o < 2; o++) begin : gen_output
    logic [1:0] asking;
    logic [Width-1:0] flit;
    logic busy, owner, valid;

    assign asking = in_valid & (o == 1 ? wants_lower : ~wants_lower);
    assign source[o] = busy ? owner : &asking ? !owner : asking[1];
    assign valid = asking[source[o]];
    assign flit = in_flit[source[o]];

    always_ff @(posedge clk) begin
      if (rst) {busy, owner} <= 2'b01;
      else if (valid) {busy, owner} <= {!(ready[o] && flit[Width-1]), source[o]};
    end

    if (Slow) begin : gen_register
      assign ready[o] = !out_valid[o];

      always_ff @(posedge clk) begin
        out_valid[o] <= !rst && (ready[o] ? valid : !out_ready[o]);
        if (ready[o]) out_flit[o] <= flit;
      end
    end else begin : gen_wires
      assign ready[o] = out_ready[o];
      assign out_valid[o] = valid;
      assign out_flit[o] = flit;
    end
  end

endmodule
