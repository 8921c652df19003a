#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <string>
#include <vector>
#include <weft/base/bits.hpp>
#include <weft/fabric/fabric.hpp>
#include <weft/hardware/flit.hpp>

namespace weft {

/// The values of the inputs that tell one weft_router from another: `address_i`, `table_i` and
/// `injected_i`, by name, each with its least significant bit first.
using RouterConstants = std::map<std::string, std::vector<bool>>;

/// Those of the router at a node. Throws an InputError if the fabric has no such router.
RouterConstants router_constants(const Fabric& fabric, Node node);

namespace detail {

/// The bits of a port of a Verilated module, from some offset on.
class Pins {
 public:
  /// A port that the module does not have reads as zero and ignores writes.
  Pins() = default;
  explicit Pins(std::uint8_t* bytes) : bytes_(bytes) {}
  template <typename Instance>
  Pins(Instance& instance, const std::string& port)
      : bytes_(static_cast<std::uint8_t*>(instance.port(port))) {}

  /// The same port, `bits` further up.
  Pins operator+(std::size_t bits) const { return {bytes_, offset_ + bits}; }

  /// One entry of an unpacked array of `width` bits, which Verilator pads to a C++ type.
  Pins entry(std::size_t index, std::uint32_t width) const {
    return *this + index * (width <= 64 ? std::bit_ceil(std::max(width, 8U)) : round_up(width, 32));
  }

  /// Up to 64 bits.
  std::uint64_t get(std::uint32_t width = 1) const {
    if (bytes_ == nullptr) return 0;
    const std::uint8_t* const first = bytes_ + offset_ / 8;
    std::uint64_t value = first[0] >> offset_ % 8;
    for (std::uint32_t done = 8 - offset_ % 8, byte = 1; done < width; done += 8)
      value |= std::uint64_t{first[byte++]} << done;
    return value & low_bits(width);
  }

  void set(std::uint64_t value, std::uint32_t width = 1) const {
    if (bytes_ == nullptr) return;
    std::uint8_t* byte = bytes_ + offset_ / 8;
    for (std::uint32_t shift = offset_ % 8; width > 0; shift = 0, ++byte) {
      const std::uint32_t count = std::min(width, 8 - shift);
      const std::uint32_t field = ((1U << count) - 1) << shift;
      *byte = static_cast<std::uint8_t>((*byte & ~field) | (value << shift & field));
      value >>= count;
      width -= count;
    }
  }

  void get(Payload& data, std::uint32_t width) const {
    for (std::uint32_t bit = 0; bit < width; bit += 64)
      data[bit / 64] = (*this + bit).get(std::min(64U, width - bit));
  }

  void set(const Payload& data, std::uint32_t width) const {
    for (std::uint32_t bit = 0; bit < width; bit += 64)
      (*this + bit).set(data[bit / 64], std::min(64U, width - bit));
  }

  std::vector<bool> get_each(std::size_t count) const {
    std::vector<bool> bits(count);
    for (std::size_t bit = 0; bit < count; ++bit) bits[bit] = (*this + bit).get() != 0;
    return bits;
  }

  template <typename Bits>
  void set_each(const Bits& bits, std::size_t count) const {
    for (std::size_t bit = 0; bit < count; ++bit) (*this + bit).set(bits[bit] ? 1 : 0);
  }

  void copy_from(Pins source, std::uint32_t width = 1) const {
    for (std::uint32_t bit = 0; bit < width; bit += 64) {
      const std::uint32_t count = std::min(64U, width - bit);
      (*this + bit).set((source + bit).get(count), count);
    }
  }

 private:
  static_assert(std::endian::native == std::endian::little);

  Pins(std::uint8_t* bytes, std::size_t offset) : bytes_(bytes), offset_(offset) {}

  std::uint8_t* bytes_ = nullptr;
  std::size_t offset_ = 0;
};

}  // namespace detail

}  // namespace weft
