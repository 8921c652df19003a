// Proves the longest wait of docs/timing.md for a whole router, which instantiates this module when
// the file is read before its own.
//
// It watches one queue and one output VC, which the solver picks during reset, and counts the cycles
// in which that VC could have taken the queue's front flit. `left` is the most such cycles that can
// still follow, worked out from the arbiters and the claims. It falls in each of them and never rises,
// which makes the bound inductive.
`define WEFT_WAIT_CHECKER
module weft_wait_checker #(
    parameter int Ports     = 5,
    parameter int Vcs       = 2,
    parameter bit HasClaims = 1'b1,
    parameter bit HasEscape = 1'b0,
    parameter int Arbiter   = 0,     // a weft_pkg::arbiter_e, but not FixedPriority

    localparam int Queues    = Ports * Vcs,
    localparam int WaitWidth = 4 + 2 * Vcs + Ports
) (
    input logic                        clk_i,
    input logic                        rst_ni,
    input logic [     Ports*Ports-1:0] wired_i,       // for each output, the inputs that can turn to it
    input logic [Queues*WaitWidth-1:0] waits_i,       // the wait_o of each weft_input_vc
    input logic [          Queues-1:0] picked_i,      // the queues that bid
    input logic [     Ports*Ports-1:0] bids_i,        // for each input, the output that it bids for
    input logic [           Ports-1:0] granted_i,     // the inputs whose bid is granted
    input logic [     Ports*Ports-1:0] first_i,       // for each output, the inputs that go before the rest
    input logic [          Queues-1:0] open_i,        // these three for each output VC
    input logic [          Queues-1:0] unreserved_i,
    input logic [          Queues-1:0] claimed_i
);

  // The cycles within which a head that has claimed an open VC is granted.
  localparam int Turn = HasEscape ? 2 * Queues : Queues;
  localparam int HeadBound = HasClaims ? 2 * Queues * Turn : Queues;
  localparam int Bits = $clog2(HeadBound + 1) + 1;

  function automatic logic [Bits-1:0] ones(input logic [Queues-1:0] set);
    ones = '0;
    for (int i = 0; i < Queues; i++) ones = ones + Bits'(set[i]);
  endfunction

  // How many go before `one` in a round-robin that starts with `first`.
  function automatic logic [Bits-1:0] ahead_of(input logic [Queues-1:0] one, input logic [Queues-1:0] first);
    ahead_of = ones(|(one & first) ? first & (one - 1'b1) : first | (one - 1'b1));
  endfunction

  // All one-hot.
  logic [Queues-1:0] queue_q, any_queue;
  logic [Ports-1:0] port_q, any_port;
  logic [Vcs-1:0] vc_q, any_vc;

  assign any_queue = $anyseq;
  assign any_port  = $anyseq;
  assign any_vc    = $anyseq;
  always @(posedge clk_i) if (!rst_ni) {queue_q, port_q, vc_q} <= {any_queue, any_port, any_vc};

  // For each queue. It `awaits` the watched VC if its front flit is ready to take that.
  logic [Queues-1:0] awaits, is_head, eligible, diverted, claims, granted, unwired, holds_out_of_turn;
  logic [Queues-1:0] output_vc;

  for (genvar q = 0; q < Queues; q++) begin : gen_queue
    localparam int Input = q / Vcs;
    logic waits;
    logic [Vcs-1:0] claimed_vcs, vcs;
    logic [Ports-1:0] port, reachable, won_last;

    for (genvar o = 0; o < Ports; o++) begin : gen_output
      // A token never visits the last input, which a bus does not use.
      assign reachable[o] = wired_i[o*Ports+Input] && !(Arbiter == weft_pkg::Token && o == 0 && Input == Ports - 1);
      assign won_last[o]  = first_i[o*Ports+:Ports] == (wired_i[o*Ports+:Ports] & {Ports{1'b1}} << (Input + 1));
    end

    assign {waits, is_head[q], eligible[q], diverted[q], claimed_vcs, vcs, port} = waits_i[q*WaitWidth+:WaitWidth];
    assign awaits[q] = waits && |(port & port_q) && |(vcs & vc_q);
    assign claims[q] = |(port & port_q) && |(claimed_vcs & vc_q);
    assign granted[q] = picked_i[q] && granted_i[Input];
    assign unwired[q] = |(((waits ? port : '0) | bids_i[Input*Ports+:Ports]) & ~reachable);
    assign holds_out_of_turn[q] = !is_head[q] && |(port & ~won_last);
    assign output_vc[q] = port_q[q/Vcs] && vc_q[q%Vcs];
  end

  // The queue whose grant ends the present turn: the first that claims the VC, or the watched one.
  logic [Queues-1:0] next;
  logic [Vcs-1:0] next_vc, picked;
  logic [Ports-1:0] next_input, bid, first;
  logic watches, head, offered, waiting, behind_claims;
  logic [Bits-1:0] rank, turn, left, waited_q;

  assign watches = $onehot(queue_q) && $onehot(port_q) && $onehot(vc_q);
  assign waiting = watches && |(queue_q & awaits);
  assign head = |(queue_q & is_head);
  assign offered = |(output_vc & (head ? open_i : unreserved_i));
  assign behind_claims = HasClaims && head;
  assign next = behind_claims ? claims & -claims : queue_q;

  always_comb begin
    {next_vc, picked, bid, first} = '0;
    for (int i = 0; i < Ports; i++) begin
      next_input[i] = |next[i*Vcs+:Vcs];
      next_vc |= next[i*Vcs+:Vcs];
      if (next_input[i]) {picked, bid} = {picked_i[i*Vcs+:Vcs], bids_i[i*Ports+:Ports]};
    end
    if (!offered) bid = port_q;
    for (int o = 0; o < Ports; o++) if (bid[o]) first |= first_i[o*Ports+:Ports];
  end

  // Each queue that goes before it at its input bids for at most Ports cycles.
  assign rank = Bits'(Ports) * ahead_of(Queues'(next_vc), Queues'(Vcs'(-picked))) + ahead_of(Queues'(next_input), Queues'(first));

  always_comb begin
    if (!offered) turn = Bits'(behind_claims ? Turn - 1 : Queues - 1);
    else if (!(|(next & diverted))) turn = rank;
    else turn = Bits'(Queues) + (|(next & eligible) ? rank : '0);

    if (!head) left = turn;
    else if (!HasClaims) left = rank;
    else if (claims == '0) left = Bits'(Queues * Turn);
    else left = Bits'(Turn) * (ones(claims) - 1'b1) + turn + (|(queue_q & claims) ? '0 : Bits'(Queues * Turn + 1));
  end

  always @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      waited_q <= '0;
    end else begin
      waited_q <= waiting && (queue_q & granted) == '0 ? waited_q + Bits'(offered) : '0;

      expects_a_wired_turn : assert (unwired == '0);
      is_granted_within_the_bound : assert (waited_q < Bits'(head ? HeadBound : Queues));
      wait_left_fits_the_bound : assert (waiting ? waited_q + left < Bits'(head ? HeadBound : Queues) : waited_q == '0);
      output_knows_its_claims : assert (!watches || |(output_vc & claimed_i) == (claims != '0));
      one_vc_is_held_by_the_last_winner : assert (Vcs > 1 || holds_out_of_turn == '0);
      sees_a_wait_end : cover (waited_q != '0 && |(queue_q & granted));
    end
  end

endmodule
