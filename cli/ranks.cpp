#include "ranks.hpp"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <weft/base/error.hpp>

#include "base/text.hpp"

namespace weft::cli {

std::unique_ptr<Ranks> join_ranks() {
  const char* const count = std::getenv("OMPI_COMM_WORLD_SIZE");
  if (count == nullptr || detail::parse_unsigned(count).value_or(1) < 2) return nullptr;
  const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  for (const auto& path : {folder / "weft-mpi.so", folder / "../lib/weft/weft-mpi.so"}) {
    if (!std::filesystem::exists(path)) continue;
    // Open MPI's own plug-ins need its symbols.
    void* const module = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
    void* const join = module != nullptr ? dlsym(module, "weft_join_ranks") : nullptr;
    if (join == nullptr) throw InputError("cannot load MPI: {}; install Open MPI", dlerror());
    return std::unique_ptr<Ranks>(reinterpret_cast<Ranks* (*)()>(join)());
  }
  throw InputError(
      "this weft was built without Open MPI; install libopenmpi-dev and build again, or leave out "
      "mpirun");
}

}  // namespace weft::cli
