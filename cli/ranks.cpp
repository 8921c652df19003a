#include "ranks.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <filesystem>
#include <weft/base/error.hpp>

#include "base/text.hpp"

namespace weft::cli {
namespace {

struct Launcher {
  const char* rank;
  const char* count;
};

// The innermost first: mpirun may run inside a job of Slurm. A batch script has SLURM_PROCID too,
// but no step.
constexpr auto kLaunchers = std::to_array<Launcher>({
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},  // MPICH, Intel MPI, srun --mpi=pmi2
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
    {"PMIX_RANK", "PMIX_SIZE"},
});

std::optional<std::uint64_t> number_in(const char* variable) {
  const char* const value = std::getenv(variable);
  return value != nullptr ? detail::parse_unsigned(value) : std::nullopt;
}

}  // namespace

Launch find_launch() {
  for (const Launcher& launcher : kLaunchers) {
    const auto rank = number_in(launcher.rank);
    if (!rank) continue;
    // Open MPI ends the process if it is started by a launcher that it cannot talk to.
    return {*rank, std::max(*rank + 1, number_in(launcher.count).value_or(1)),
            &launcher == kLaunchers.data() ||
                (number_in("SLURM_STEP_NUM_TASKS") && std::getenv("PMIX_NAMESPACE") != nullptr)};
  }
  return {};
}

std::unique_ptr<Ranks> join_ranks() {
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const auto& path : {folder / "weft-mpi.so", folder / "../lib/weft/weft-mpi.so"}) {
    if (!std::filesystem::exists(path)) continue;
    // Open MPI's own plug-ins need its symbols.
    void* const module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* const join = module != nullptr ? dlsym(module, "weft_join_ranks") : nullptr;
    if (join == nullptr) throw ToolError("cannot load MPI: {}; install Open MPI", dlerror());
    return std::unique_ptr<Ranks>(reinterpret_cast<Ranks* (*)()>(join)());
  }
  throw ToolError(
      "this weft was built without Open MPI; install libopenmpi-dev and build again, or leave out "
      "mpirun");
}

}  // namespace weft::cli
