// Encodings shared by the modules, the control words and the wave filters.
package weft_pkg;

  typedef enum logic [1:0] {
    Straight       = 2'd0,
    Exchange       = 2'd1,
    UpperBroadcast = 2'd2,
    LowerBroadcast = 2'd3
  } switch_state_e;

  // Where a router's routes come from.
  typedef enum int {
    DimensionOrder = 0,
    TurnModel      = 1,
    GridAdaptive   = 2,
    Table          = 3,
    AdaptiveTable  = 4,
    Branches       = 5   // multicast: the header has a bit for each terminal
  } lookup_e;

  // How a packet's random choice, its via, is used.
  typedef enum int {
    Direct  = 0,
    Either  = 1,
    Valiant = 2,
    Ugal    = 3
  } scheme_e;

  // Which of its hops an adaptive head asks for.
  typedef enum logic [1:0] {
    NoChoice  = 2'd0,
    FirstHop  = 2'd1,
    SecondHop = 2'd2,
    EscapeHop = 2'd3
  } choice_e;

  typedef enum int {
    RoundRobin    = 0,
    FixedPriority = 1,
    Token         = 2
  } arbiter_e;

endpackage
