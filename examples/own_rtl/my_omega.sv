// An Omega network of 8 ports, with a bug on purpose: one stage reads the wrong bit of the tag.
// docs/own-rtl.md shows how weft finds it.
module my_omega #(
    parameter bit Slow = 1'b0
) (
    input  logic        clk,
    input  logic        rst,
    input  logic [ 7:0] s_valid,
    output logic [ 7:0] s_ready,
    input  logic [ 7:0] s_last,
    input  logic [ 2:0] s_dest [8],
    input  logic [31:0] s_data [8],
    output logic [ 7:0] m_valid,
    input  logic [ 7:0] m_ready,
    output logic [ 7:0] m_last,
    output logic [31:0] m_data [8]
);

  // The bit of the destination that each column of switches reads, from the inputs on.
  localparam int TagBits[3] = '{2, 2, 0};

  // A flit is {last, data, destination}.
  localparam int Width = 1 + 32 + 3;

  for (genvar c = 0; c <= 3; c++) begin : gen_lines
    logic [7:0] valid, ready;
    logic [7:0][Width-1:0] flit;
  end

  assign gen_lines[0].valid = s_valid;
  assign s_ready = gen_lines[0].ready;
  assign m_valid = gen_lines[3].valid;
  assign gen_lines[3].ready = m_ready;

  for (genvar i = 0; i < 8; i++) begin : gen_port
    assign gen_lines[0].flit[i] = {s_last[i], s_data[i], s_dest[i]};
    assign {m_last[i], m_data[i]} = gen_lines[3].flit[i][Width-1:3];
  end

  // The perfect shuffle brings lines s and s + 4 to switch s.
  for (genvar c = 0; c < 3; c++) begin : gen_column
    for (genvar s = 0; s < 4; s++) begin : gen_switch
      my_switch #(
          .Width (Width),
          .TagBit(TagBits[c]),
          .Slow  (Slow)
      ) u_switch (
          .clk,
          .rst,
          .in_valid ({gen_lines[c].valid[s+4], gen_lines[c].valid[s]}),
          .in_ready ({gen_lines[c].ready[s+4], gen_lines[c].ready[s]}),
          .in_flit  ({gen_lines[c].flit[s+4], gen_lines[c].flit[s]}),
          .out_valid(gen_lines[c+1].valid[2*s+:2]),
          .out_ready(gen_lines[c+1].ready[2*s+:2]),
          .out_flit (gen_lines[c+1].flit[2*s+:2])
      );
    end
  end

endmodule
