// A processor and a memory in plain TLM-2.0. They know nothing of weft.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <array>
#include <cstring>
#include <vector>

inline constexpr std::uint64_t kMemories = 4;
inline constexpr std::uint64_t kMemoryBytes = 0x10000;

class Memory : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Memory> socket{"socket"};

  explicit Memory(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &Memory::serve);
  }

 private:
  void serve(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    unsigned char* const cell = &bytes_[payload.get_address()];
    if (payload.is_write()) std::memcpy(cell, payload.get_data_ptr(), payload.get_data_length());
    if (payload.is_read()) std::memcpy(payload.get_data_ptr(), cell, payload.get_data_length());
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    delay += sc_core::sc_time(10, sc_core::SC_NS);
  }

  std::vector<unsigned char> bytes_ = std::vector<unsigned char>(kMemoryBytes);
};

/// Writes cache lines across all the memories, and reads each back.
class Processor : public sc_core::sc_module {
 public:
  static constexpr int kLines = 100;

  tlm_utils::simple_initiator_socket<Processor> socket{"socket"};
  int lines_right = 0;
  sc_core::sc_time finished;

  SC_HAS_PROCESS(Processor);
  Processor(const sc_core::sc_module_name& name, unsigned number)
      : sc_module(name), number_(number) {
    SC_THREAD(run);
  }

 private:
  using Line = std::array<unsigned char, 32>;

  void run() {
    for (unsigned index = 0; index < kLines; ++index) {
      const std::uint64_t address =
          (number_ + index) % kMemories * kMemoryBytes + (number_ * kLines + index) * sizeof(Line);
      Line written;
      written.fill(static_cast<unsigned char>(1 + number_ + index));
      Line read{};
      access(tlm::TLM_WRITE_COMMAND, address, written);
      access(tlm::TLM_READ_COMMAND, address, read);
      if (read == written) ++lines_right;
    }
    finished = sc_core::sc_time_stamp();
  }

  void access(tlm::tlm_command command, std::uint64_t address, Line& line) {
    tlm::tlm_generic_payload payload;
    payload.set_command(command);
    payload.set_address(address);
    payload.set_data_ptr(line.data());
    payload.set_data_length(line.size());
    payload.set_streaming_width(line.size());
    sc_core::sc_time delay;
    socket->b_transport(payload, delay);
    wait(delay);
  }

  unsigned number_;
};
