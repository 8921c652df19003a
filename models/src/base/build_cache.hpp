#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

namespace weft::detail {

/// The cached file whose content follows from `recipe`. If it is missing, `build(folder, product)`
/// makes `product` in an empty folder. Runs may share the cache: a file appears only when it is
/// whole.
std::filesystem::path cached_file(
    std::string_view recipe, const std::string& extension,
    const std::function<void(const std::filesystem::path&, const std::string&)>& build);

}  // namespace weft::detail
