// Accellera's example models, unchanged, through an Interconnect.
#include "support/support.hpp"

#ifndef WEFT_HAS_TLM_EXAMPLES
TEST(Accellera, ExamplesAreMissing) { GTEST_SKIP() << "install libsystemc-doc"; }
#else
#include <at_target_1_phase.h>
#include <at_target_2_phase.h>
#include <at_target_4_phase.h>
#include <lt_dmi_initiator.h>
#include <lt_dmi_target.h>
#include <lt_initiator.h>
#include <lt_synch_target.h>
#include <lt_target.h>
#include <lt_td_initiator.h>
#include <reporting.h>
#include <select_initiator.h>
#include <traffic_generator.h>

#include <cstring>
#include <set>
#include <weft/systemc/interconnect.hpp>
#include <weft/testbenches/systemc_rtl.hpp>

#include "systemc/modules/kernel.hpp"
#include "systemc/tlm/monitor.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

namespace weft::test {
namespace {

using sc_core::sc_gen_unique_name;
using Payload = tlm::tlm_generic_payload;

constexpr std::uint32_t kTargets = 6;
constexpr std::uint32_t kDmiTarget = 2;
constexpr std::uint64_t kMemoryBytes = 4096;
// The generator compares addresses in their low 28 bits.
constexpr std::uint64_t base_of(std::uint32_t target) { return std::uint64_t{target} << 28; }

sc_core::sc_time nanoseconds(double count) { return {count, sc_core::SC_NS}; }

// The generator stops without a word if a request is lost, so its responses are counted here.
struct Responses final : sc_core::sc_fifo<Payload*> {
  void write(Payload* const& payload) override {
    if (payload->is_response_ok()) ++completed;
    std::uint32_t word = 0;
    std::memcpy(&word, payload->get_data_ptr(), sizeof word);
    if (payload->is_read()) words_read.insert(word);
    sc_fifo::write(payload);
  }

  int completed = 0;
  std::multiset<std::uint32_t> words_read;
};

// At each of two addresses it writes 16 words and reads them back. A word is its own address, and
// at the second it is inverted.
struct Generator {
  Generator(std::uint64_t first, std::uint64_t second, unsigned in_flight)
      : traffic(sc_gen_unique_name("traffic"), 0, first, second, in_flight) {
    traffic.request_out_port(requests);
    traffic.response_in_port(responses);
    for (std::uint32_t offset = 0; offset < 64; offset += 4)
      expected.insert({static_cast<std::uint32_t>(first + offset),
                       ~static_cast<std::uint32_t>(second + offset)});
  }

  sc_core::sc_fifo<Payload*> requests;
  Responses responses;
  traffic_generator traffic;
  std::multiset<std::uint32_t> expected;
};

class Platform {
 public:
  // Each initiator uses targets `first` and `first + 1`.
  Platform(const std::string& fabric, const Fidelity& fidelity, std::uint32_t first)
      : noc_("noc", fabric_of(fabric), nanoseconds(1), fidelity), first_(first) {
    add_target<lt_target>();
    add_target<at_target_1_phase>();
    add_target<lt_dmi_target>(nanoseconds(1), nanoseconds(1e6));
    add_target<at_target_2_phase>();
    add_target<lt_synch_target>();
    add_target<at_target_4_phase>();
    add_initiator<lt_dmi_initiator>(1);
    add_initiator<lt_initiator>(1);
    add_initiator<lt_td_initiator>(1);
    add_initiator<select_initiator>(2, nanoseconds(7));
    add_initiator<select_initiator>(4, nanoseconds(7));
  }

  void check() {
    sc_core::sc_start(nanoseconds(2e6));
    for (const Generator& generator : generators_) {
      EXPECT_EQ(generator.responses.completed, 64);
      EXPECT_EQ(generator.responses.words_read, generator.expected);
    }
    for (const Monitor& monitor : monitors_) EXPECT_THAT(monitor.breaches, ::testing::IsEmpty());

    const Monitor& dmi_user = monitors_[kTargets];
    const bool meets_dmi = first_ == kDmiTarget || first_ + 1 == kDmiTarget;
    EXPECT_EQ(dmi_user.dmi_grants, meets_dmi ? 1 : 0);
    // It takes an access to learn of DMI, or two if the first comes before the target allows it.
    EXPECT_THAT(dmi_user.transports,
                ::testing::AnyOfArray(meets_dmi ? std::vector{33, 34} : std::vector{64}));
    const AddressMap::Range memory{base_of(kDmiTarget), base_of(kDmiTarget) + kMemoryBytes - 1};
    EXPECT_THAT(dmi_user.invalidations, ElementsAre(memory, memory));
  }

 private:
  template <typename Target, typename... More>
  void add_target(const More&... more) {
    const auto index = static_cast<std::uint32_t>(monitors_.size());
    const auto target =
        std::make_shared<Target>(sc_gen_unique_name("target"), index, "socket", kMemoryBytes, 4,
                                 nanoseconds(10), nanoseconds(50), nanoseconds(30), more...);
    const Node node{noc_.nodes() - 1 - index};
    monitors_.emplace_back(sc_gen_unique_name("monitor"), noc_.out(node), target->m_memory_socket);
    noc_.map(base_of(index), kMemoryBytes, node);
    models_.push_back(target);
  }

  template <typename Initiator, typename... More>
  void add_initiator(unsigned in_flight, const More&... more) {
    const auto index = static_cast<std::uint32_t>(generators_.size());
    const std::uint64_t own = 0x100 * (index + 1);
    Generator& generator = generators_.emplace_back(
        base_of(first_) + own, base_of((first_ + 1) % kTargets) + own, in_flight);
    const auto initiator =
        std::make_shared<Initiator>(sc_gen_unique_name("initiator"), index, more...);
    initiator->request_in_port(generator.requests);
    initiator->response_out_port(generator.responses);
    monitors_.emplace_back(sc_gen_unique_name("monitor"), initiator->initiator_socket,
                           noc_.in(Node{index}));
    models_.push_back(initiator);
  }

  Kernel kernel_;
  Kernel::Scope scope_{kernel_};
  Interconnect<> noc_;
  std::uint32_t first_;
  std::vector<std::shared_ptr<sc_core::sc_module> > models_;
  std::deque<Generator> generators_;
  std::deque<Monitor> monitors_;
};

class Accellera : public ::testing::TestWithParam<std::string> {};

TEST_P(Accellera, EveryInitiatorCompletesWithEveryTargetAtEveryFidelity) {
#ifdef __SANITIZE_ADDRESS__
  // The models never free their memories, their payloads, or what their threads hold.
  const __lsan::ScopedDisabler leaks;
#endif
  REPORT_SET_ENABLES(false, false, true, true);
  for (const char* fidelity : {"loose", "fast", "modules", "rtl"}) {
    for (std::uint32_t first = 0; first < kTargets; first += 2) {
      SCOPED_TRACE(std::string(fidelity) + " from target " + std::to_string(first));
      Platform(GetParam(), fidelity_named(fidelity), first).check();
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Fabrics, Accellera, ::testing::Values("torus:4x4", "omega:8"), test_name);

}  // namespace
}  // namespace weft::test
#endif
