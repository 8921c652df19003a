#pragma once

// Compiled into each library of Verilated modules, with VM_TRACE set for those that dump waves.
#include <verilated.h>
#include <verilated_vcd_c.h>
#if VM_COVERAGE
#include <verilated_cov.h>
#endif

#include <map>
#include <memory>
#include <utility>
#include <vector>

#include "harness_interface.hpp"

namespace weft::harness {

using Ports = std::map<std::string, void*>;

class TracedInstance : public Instance {
 public:
  virtual void add_to(VerilatedVcdC& dump) = 0;
};

template <typename Model>
class ModelInstance final : public TracedInstance {
 public:
  ModelInstance(VerilatedContext& context, const std::string& name, Ports (*ports_of)(Model&))
      : model_(&context, name.c_str()), ports_of_(ports_of) {}

  void* port(const std::string& name) override { return ports_of_(model_)[name]; }
  void eval() override { model_.eval(); }

  void add_to([[maybe_unused]] VerilatedVcdC& dump) override {
#if VM_TRACE
    constexpr int kAllLevels = 99;
    model_.trace(&dump, kAllLevels);
#endif
  }

 private:
  Model model_;
  Ports (*ports_of_)(Model&);
};

using MakeInstance = std::unique_ptr<TracedInstance> (*)(VerilatedContext&, const std::string&);

class ModelLibrary final : public Library, VerilatedVcdFile {
 public:
  explicit ModelLibrary(std::vector<MakeInstance> units) : units_(std::move(units)) {
    context_.threads(1);
    context_.traceEverOn(VM_TRACE != 0);
    // Registers start with random values, so that one which lacks a reset shows.
    context_.randReset(2);
    context_.randSeed(1);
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
    return *instances_.emplace_back(units_.at(unit)(context_, name));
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

}  // namespace weft::harness
