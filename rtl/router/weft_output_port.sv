// A router output: its arbiter, its column of the crossbar, and the state of the downstream VCs.
// An input that is granted in cycle t has its flit switched to the output in t + 1.
module weft_output_port #(
    parameter int Inputs     = 5,                    // those that can turn to this output
    parameter int Vcs        = 2,
    parameter int UsedVcs    = 2,                    // routes allow only the lowest so many
    parameter int Depth      = 4,
    parameter int FlitWidth  = 38,
    parameter int SpentWidth = 4,
    parameter int Arbiter    = weft_pkg::RoundRobin  // a token visits every input but the last
) (
    input  logic                        clk_i,
    input  logic                        rst_ni,
    input  logic [          Inputs-1:0] request_i,     // the inputs that want this output
    input  logic [      Inputs*Vcs-1:0] vcs_i,         // the VC that each wants, one-hot
    input  logic [          Inputs-1:0] flips_busy_i,       // its flit is a head or a tail, but not both
    output logic [          Inputs-1:0] grant_o,
    input  logic [Inputs*FlitWidth-1:0] flits_i,       // the flits that bid in the last cycle
    output logic [             Vcs-1:0] valid_o,       // the VC of flit_o, one-hot; registered
    output logic [       FlitWidth-1:0] flit_o,
    input  logic [             Vcs-1:0] credit_i,
    output logic [             Vcs-1:0] has_credit_o,
    output logic [             Vcs-1:0] busy_o,        // held by an unfinished packet
    output logic [             Vcs-1:0] empty_o,       // not busy, and with every credit
    output logic [      SpentWidth-1:0] spent_o        // credits that are out, over all VCs
);

  localparam int CountWidth = $clog2(Depth + 1);
  localparam int IndexWidth = Inputs > 1 ? $clog2(Inputs) : 1;
  localparam logic [Vcs-1:0] Used = {Vcs{1'b1}} >> (Vcs - UsedVcs);

  logic any_grant;
  logic [IndexWidth-1:0] winner_d, winner_q;
  wire [FlitWidth-1:0] flits[Inputs];
  logic [Inputs*2*Vcs-1:0] effects;
  logic [Vcs-1:0] granted_vc, flips_busy, valid_d, busy_d;
  logic [Vcs*CountWidth-1:0] spent;

  if (Arbiter == weft_pkg::Token) begin : gen_token
    logic [Inputs-2:0] token_q;

    assign grant_o   = request_i & {1'b0, token_q};
    assign any_grant = |grant_o;

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) token_q <= 1;
      else if (|request_i && busy_d == '0) token_q <= {token_q[Inputs-3:0], token_q[Inputs-2]};
    end
  end else begin : gen_priority
    assign any_grant = |request_i;

    weft_arbiter #(
        .Requesters(Inputs)
    ) u_arbiter (
        .clk_i,
        .rst_ni,
        .request_i,
        .advance_i(Arbiter == weft_pkg::RoundRobin && any_grant),
        .grant_o
    );
  end

  always_comb begin
    winner_d = '0;
    for (int i = 0; i < Inputs; i++) winner_d |= grant_o[i] ? IndexWidth'(i) : '0;
  end

  always_ff @(posedge clk_i) winner_q <= winner_d;

  for (genvar i = 0; i < Inputs; i++) begin : gen_crosspoint
    assign flits[i] = flits_i[i*FlitWidth+:FlitWidth];
  end
  assign flit_o = flits[winner_q];

  for (genvar i = 0; i < Inputs; i++) begin : gen_effect
    logic [Vcs-1:0] vc;
    assign vc = UsedVcs == 1 ? Used : vcs_i[i*Vcs+:Vcs] & Used;
    assign effects[i*2*Vcs+:2*Vcs] = {vc, flips_busy_i[i] ? vc : Vcs'(0)};
  end

  weft_select #(
      .Words(Inputs),
      .Width(2 * Vcs)
  ) u_effect (
      .select_i(grant_o),
      .words_i (effects),
      .word_o  ({granted_vc, flips_busy})
  );

  assign valid_d = UsedVcs == 1 ? Vcs'(any_grant) : granted_vc;
  assign busy_d  = (busy_o ^ flips_busy) & Used;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {valid_o, busy_o} <= '0;
    else {valid_o, busy_o} <= {valid_d, busy_d};
  end

  for (genvar v = 0; v < Vcs; v++) begin : gen_vc
    if (v < UsedVcs) begin : gen_used
      weft_credit_counter #(
          .Depth(Depth)
      ) u_credits (
          .clk_i,
          .rst_ni,
          .spend_i    (valid_d[v]),
          .return_i   (credit_i[v]),
          .available_o(has_credit_o[v]),
          .spent_o    (spent[v*CountWidth+:CountWidth])
      );
    end else begin : gen_unused
      logic unused_credit;
      assign unused_credit = credit_i[v];
      assign has_credit_o[v] = 1'b0;
      assign spent[v*CountWidth+:CountWidth] = '0;
    end
    assign empty_o[v] = !busy_o[v] && spent[v*CountWidth+:CountWidth] == '0;
  end

  always_comb begin
    spent_o = '0;
    for (int v = 0; v < Vcs; v++) spent_o = spent_o + SpentWidth'(spent[v*CountWidth+:CountWidth]);
  end

`ifndef SYNTHESIS
  logic [Inputs-1:0] granted_q;
  logic [Vcs-1:0] open_q, open_d;
  logic head, tail;

  assign {head, tail} = flit_o[FlitWidth-1-:2];
  assign open_d = tail ? open_q & ~valid_o : open_q | valid_o;

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {granted_q, open_q} <= '0;
    end else begin
      {granted_q, open_q} <= {grant_o, open_d};

      sends_one_flit_for_each_grant : assert ($onehot0(valid_o) && |valid_o == |granted_q);
      sends_the_granted_flit : assert (granted_q == '0 || granted_q == Inputs'(1) << winner_q);
      packets_do_not_interleave : assert (valid_o == '0 || head == ((valid_o & open_q) == '0));
      busy_until_the_tail : assert (busy_o == open_d);
    end
  end

  if (Arbiter == weft_pkg::Token) begin : gen_check_token
    always @(posedge clk_i or negedge rst_ni) if (rst_ni) there_is_one_token : assert ($onehot(gen_token.token_q));
  end
`endif

endmodule
