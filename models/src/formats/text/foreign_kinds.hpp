#pragma once

#include <filesystem>
#include <string_view>

// Files that weft does not read are refused by what they are, and not as a bad table.
namespace weft::detail {

/// Throws an InputError that names the kind of binary file that starts with these bytes.
[[noreturn]] void refuse_binary(std::string_view name, std::string_view start);

/// Throws an InputError if the text, or its start, is YAML, JSON, XML, Verilog or the like.
/// `wanted` ends the message, as in "give a traffic matrix as CSV".
void refuse_foreign_text(const std::filesystem::path& path, std::string_view text,
                         std::string_view wanted);

}  // namespace weft::detail
