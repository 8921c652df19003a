// One SystemC netlist around an 8x8 Omega network, which is either weft's model or its RTL.
#include <iostream>
#include <weft/formats/description.hpp>
#include <weft/testbenches/systemc_pins.hpp>
#ifdef WITH_RTL
#include "Vomega.h"
#endif

namespace {

constexpr unsigned kPorts = 8;
constexpr unsigned kStages = 3;
constexpr std::array<unsigned, kPorts> kBitReversal{0, 4, 2, 6, 1, 5, 3, 7};

struct Arrival {
  int cycle;
  unsigned source;
  unsigned output;

  bool operator==(const Arrival&) const = default;
};

// Each input sends its own number to the output whose number has the same bits in reverse.
template <typename Network>
class Bench : public sc_core::sc_module {
 public:
  std::vector<Arrival> arrivals;

  SC_HAS_PROCESS(Bench);
  template <typename... Arguments>
  explicit Bench(const sc_core::sc_module_name& name, const Arguments&... arguments)
      : sc_module(name), network_("network", arguments...) {
    network_.clk_i(clock_);
    network_.rst_ni(reset_n_);
    network_.in_valid_i(in_valid_);
    network_.in_ready_o(in_ready_);
    network_.in_last_i(all_ones_);
    network_.in_tag_i(in_tag_);
    network_.in_data_i(in_data_);
    network_.out_valid_o(out_valid_);
    network_.out_ready_i(all_ones_);
    network_.out_last_o(out_last_);
    network_.out_data_o(out_data_);
    SC_THREAD(run);
    sensitive << clock_.posedge_event();
  }

 private:
  using Words = sc_dt::sc_bv<32 * kPorts>;

  void run() {
    Words data;
    std::uint32_t tags = 0;
    for (unsigned port = 0; port < kPorts; ++port) {
      data.set_word(port, port);
      tags |= kBitReversal[port] << kStages * port;
    }
    wait(2);
    reset_n_ = true;
    in_data_ = data;
    in_tag_ = tags;
    in_valid_ = all_ones_;
    for (int cycle = 0; cycle < 16; ++cycle) {
      wait();
      in_valid_ = in_valid_ & ~in_ready_;
      for (unsigned port = 0; port < kPorts; ++port) {
        if ((out_valid_ >> port & 1) != 0)
          arrivals.push_back({cycle, out_data_.read().get_word(port), port});
      }
    }
  }

  sc_core::sc_clock clock_{"clock", 1, sc_core::SC_NS};
  sc_core::sc_signal<bool> reset_n_;
  sc_core::sc_signal<std::uint32_t> all_ones_{"all_ones", (1U << kPorts) - 1};
  sc_core::sc_signal<std::uint32_t> in_valid_, in_ready_, in_tag_, out_valid_, out_last_;
  sc_core::sc_signal<Words> in_data_, out_data_;
  Network network_;
};

}  // namespace

int sc_main(int /*argc*/, char** /*argv*/) {
  weft::Description omega = weft::load_description("omega:8");
  omega.hardware.stage_registers = true;
  Bench<weft::PinNetwork<kPorts, kStages>> model("model", omega.fabric());
#ifdef WITH_RTL
  Bench<Vomega> rtl("rtl");
#endif
  sc_core::sc_start(20, sc_core::SC_NS);

  bool passed = model.arrivals.size() == kPorts;
  for (const auto& [cycle, source, output] : model.arrivals) {
    std::cout << "cycle " << cycle << ": " << source << " -> " << output << '\n';
    passed = passed && output == kBitReversal.at(source);
  }
#ifdef WITH_RTL
  std::cout << (rtl.arrivals == model.arrivals ? "The RTL agrees.\n" : "The RTL differs.\n");
  passed = passed && rtl.arrivals == model.arrivals;
#endif
  return passed ? 0 : 1;
}
