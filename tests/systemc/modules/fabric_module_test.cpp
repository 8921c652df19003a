#include <weft/systemc/fabric_module.hpp>

#include "support/support.hpp"
#include "systemc/modules/fabric_streams.hpp"
#include "systemc/modules/kernel.hpp"

namespace weft::test {
namespace {

struct Platform final : sc_core::sc_module {
  Platform(const sc_core::sc_module_name& name, const Fabric& fabric)
      : sc_module(name), streams(fabric, period) {
    streams.module().clock(clock);
    streams.module().warn_of_dropped_packets(true);
  }

  sc_core::sc_time period{10, sc_core::SC_NS};
  sc_core::sc_clock clock{"clock", period, 0.5, period / 2};
  FabricStreams streams;
};

TEST(FabricModule, WarnsOfAPacketForNoTerminal) {
  const Kernel kernel;
  const Kernel::Scope scope(kernel);
  const Fabric fabric = fabric_of("ring:3");
  Platform platform("platform", fabric);
  sc_core::sc_start(sc_core::SC_ZERO_TIME);
  Snapshot pins(fabric);
  pins.inputs[2] = {1, 0, {.last = true, .tag = 1000}};
  platform.streams.drive(pins);
  ::testing::internal::CaptureStdout();
  sc_core::sc_start(platform.period);
  EXPECT_THAT(::testing::internal::GetCapturedStdout(),
              AllOf(HasSubstr("weft/destination_exists"), HasSubstr("terminal_2"),
                    HasSubstr("destination 1000")));
  EXPECT_TRUE(platform.streams.module().error(Node{2}));
  EXPECT_FALSE(platform.streams.module().error(Node{1}));
}

}  // namespace
}  // namespace weft::test
