// Round-robin arbiter. Grants the first requester after the last winner, and requester 0 first
// after reset. The grant is one-hot, or zero when nothing requests.
module weft_arbiter #(
    parameter int Requesters = 2,    // number of request lines
    parameter bit Persists   = 1'b0  // a grant that is not used comes first in the next cycle
) (
    input  logic                  clk_i,
    input  logic                  rst_ni,
    input  logic [Requesters-1:0] request_i,
    input  logic                  advance_i,  // the grant was used; late signal
    output logic [Requesters-1:0] grant_o,    // combinational from request_i
    output logic [Requesters-1:0] first_o     // those that go before the rest; for assertions
);

  logic [Requesters-1:0] after_winner_q, after_winner_d;
  logic stays;

  assign first_o = after_winner_q;
  assign stays   = Persists && !advance_i;

  for (genvar i = 0; i < Requesters; i++) begin : gen_priority
    localparam logic [Requesters-1:0] Below = {Requesters{1'b1}} >> (Requesters - i);
    logic [Requesters-1:0] ahead;  // those that go before this one
    assign ahead = after_winner_q[i] ? after_winner_q & Below : after_winner_q | Below;
    assign grant_o[i] = request_i[i] && !(|(request_i & ahead));
    // An empty set also puts requester 0 first, so its bit is never needed.
    assign after_winner_d[i] = (|(grant_o & Below) || (stays && grant_o[i])) && !(stays && grant_o[0]);
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) after_winner_q <= '0;
    else if (Persists ? |request_i : advance_i) after_winner_q <= after_winner_d;
  end

`ifndef SYNTHESIS
  // Fairness is checked for one requester at a time: in turn, or in a proof for any.
  logic [Requesters-1:0] watched_q, next_watched, served_q, before_watched;
  logic waits;

`ifdef FORMAL
  assign next_watched = $anyseq;
`else
  assign next_watched = watched_q << 1;
`endif
  assign waits = |(watched_q & request_i & ~(advance_i ? grant_o : '0));
  assign before_watched = |(after_winner_q & watched_q) ? after_winner_q & (watched_q - 1'b1)
                                                        : after_winner_q | (watched_q - 1'b1);

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      watched_q <= 1;
      served_q  <= '0;
    end else begin
      if (!waits) watched_q <= $onehot(next_watched) ? next_watched : 1;
      if (!waits) served_q <= '0;
      else if (advance_i) served_q <= served_q | grant_o;

      expects_a_grant : assert (!advance_i || |request_i);
      grants_one_requester : assert ($onehot0(grant_o) && (grant_o & ~request_i) == '0);
      never_idles : assert (|grant_o == |request_i);
      nobody_wins_twice_while_another_waits : assert (!waits || (grant_o & served_q) == '0);
      winners_go_last : assert ($onehot(watched_q) && (served_q & (before_watched | watched_q)) == '0);
      priority_is_one_run : assert ((after_winner_q << 1 & ~after_winner_q) == '0);
      sees_a_wait_end : cover ((Requesters == 1 || served_q != '0) && grant_o == watched_q);
    end
  end
`endif

endmodule
