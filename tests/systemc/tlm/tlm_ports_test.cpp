#define SC_INCLUDE_DYNAMIC_PROCESSES
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <array>
#include <weft/systemc/interconnect.hpp>

#include "support/support.hpp"
#include "systemc/modules/kernel.hpp"

namespace weft::test {
namespace {

using sc_core::sc_time;
using tlm::tlm_generic_payload;

// Like many in real platforms, it cannot be cloned.
struct Mark : tlm::tlm_extension<Mark> {
  tlm_extension_base* clone() const override { return nullptr; }
  void copy_from(const tlm_extension_base& /*other*/) override {}
  void free() override {}
  int visits = 0;
};

struct Loader : sc_core::sc_module {
  explicit Loader(const sc_core::sc_module_name& name) : sc_module(name) {}
  void end_of_elaboration() override { load(); }

  tlm_utils::simple_initiator_socket<Loader, 64> socket{"socket"};
  std::function<void()> load;
};

struct Rom : sc_core::sc_module {
  explicit Rom(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &Rom::transport);
    socket.register_transport_dbg(this, &Rom::debug);
    socket.register_get_direct_mem_ptr(this, &Rom::grant);
  }
  void transport(tlm_generic_payload& payload, sc_time& /*delay*/) {
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
  unsigned debug(tlm_generic_payload& payload) {
    if (auto* const mark = payload.get_extension<Mark>()) ++mark->visits;
    return payload.get_data_length();
  }
  bool grant(tlm_generic_payload& /*payload*/, tlm::tlm_dmi& dmi) {
    dmi.set_dmi_ptr(bytes.data());
    return true;
  }

  tlm_utils::simple_target_socket<Rom, 64> socket{"socket"};
  std::array<unsigned char, 16> bytes{};
};

// The loader is made first, so its end_of_elaboration comes before the interconnect's.
struct Board {
  explicit Board(const Fidelity& fidelity)
      : noc("noc", fabric_of("mesh:2x2"), sc_time(1, sc_core::SC_NS), fidelity) {
    loader.socket.bind(noc.in(Node{0}));
    noc.out(Node{3}).bind(rom.socket);
    noc.map(0, 16, Node{3});
    payload.set_read();
    payload.set_data_ptr(data.data());
    payload.set_data_length(data.size());
  }

  void load(std::function<void()> action) {
    loader.load = std::move(action);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
  }

  Kernel kernel;
  Kernel::Scope scope{kernel};
  Loader loader{"loader"};
  Rom rom{"rom"};
  Interconnect<64> noc;
  std::array<unsigned char, 8> data{};
  tlm_generic_payload payload;
  sc_time delay;
};

TEST(TlmPorts, ALoaderMayMakeLooselyTimedCallsAndDmiCostsAWordTheSame) {
  Board board(Fidelity::loosely_timed());
  tlm::tlm_dmi dmi;
  board.load([&] {
    board.loader.socket->b_transport(board.payload, board.delay);
    EXPECT_TRUE(board.loader.socket->get_direct_mem_ptr(board.payload, dmi));
  });
  EXPECT_TRUE(board.payload.is_response_ok());
  EXPECT_GT(board.delay, sc_core::SC_ZERO_TIME);
  EXPECT_EQ(8 * dmi.get_read_latency(), board.delay);
}

TEST(TlmPorts, ACallThatMustWaitIsRefusedBeforeTheSimulationRuns) {
  Board board(Fidelity::fast());
  std::string error;
  board.load([&] {
    error = error_of([&] { board.loader.socket->b_transport(board.payload, board.delay); });
  });
  EXPECT_THAT(error, HasSubstr("use transport_dbg"));
}

TEST(TlmPorts, ADebugAccessPastTheEndOfItsRegionKeepsItsExtensions) {
  Board board(Fidelity::fast());
  Mark mark;
  board.payload.set_extension(&mark);
  board.payload.set_address(13);
  board.load([&] { EXPECT_EQ(board.loader.socket->transport_dbg(board.payload), 3U); });
  EXPECT_EQ(mark.visits, 1);
  EXPECT_EQ(board.payload.get_data_length(), 8U);
  board.payload.clear_extension(&mark);
}

}  // namespace
}  // namespace weft::test
