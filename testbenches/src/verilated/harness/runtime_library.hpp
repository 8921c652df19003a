#pragma once

// Included once, after Verilator's run-time library.
#if VM_COVERAGE
#include <verilated_cov.h>
#endif

#include <memory>
#include <utility>
#include <vector>

#include "harness.hpp"

namespace weft::detail::harness {

class ModelLibrary final : public Library, VerilatedVcdFile {
 public:
  ModelLibrary(std::vector<MakeInstance> units, bool traced, int start, int seed)
      : units_(std::move(units)) {
    context_.threads(1);
    context_.traceEverOn(traced);
    context_.randReset(start);
    context_.randSeed(seed);
  }
  ModelLibrary(const ModelLibrary&) = delete;
  ModelLibrary& operator=(const ModelLibrary&) = delete;

  // Models unregister their scopes from the thread's current context.
  ~ModelLibrary() override {
    Verilated::threadContextp(&context_);
    dump_.reset();
    instances_.clear();
  }

  Instance& instantiate(std::size_t unit, const std::string& name) override {
    Verilated::threadContextp(&context_);
    return *instances_.emplace_back(units_.at(unit)(context_, name.c_str()));
  }

  std::string trace() override {
    if (dump_) {
      dump_->dump(time_++);
    } else {
      dump_ = std::make_unique<VerilatedVcdC>(static_cast<VerilatedVcdFile*>(this));
      for (const auto& instance : instances_) instance->add_to(*dump_);
      dump_->open("in memory");
    }
    dump_->flush();
    return std::exchange(text_, {});
  }

  void hold_assertions(std::string* first) override { held_assertion = first; }

  void write_coverage([[maybe_unused]] const std::string& path) override {
#if VM_COVERAGE
    context_.coveragep()->write(path.c_str());
#endif
  }

 private:
  bool open(const std::string& /*name*/) override { return true; }
  void close() override {}
  ssize_t write(const char* text, ssize_t size) override {
    text_.append(text, static_cast<std::size_t>(size));
    return size;
  }

  std::vector<MakeInstance> units_;
  VerilatedContext context_;
  std::vector<std::unique_ptr<TracedInstance>> instances_;
  std::string text_;
  std::unique_ptr<VerilatedVcdC> dump_;
  std::uint64_t time_ = 0;
};

// NOLINTNEXTLINE(misc-definitions-in-headers)
Library* make_library(std::initializer_list<MakeInstance> units, bool traced, int start, int seed) {
  return new ModelLibrary(units, traced, start, seed);
}

}  // namespace weft::detail::harness
