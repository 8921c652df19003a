#pragma once

#include <ostream>
#include <string>
#include <weft/analysis/deadlock.hpp>
#include <weft/analysis/embedding.hpp>
#include <weft/analysis/link_load.hpp>

// The answers of `weft load`, `weft embed` and `weft check`.
namespace weft::detail {

void print_embedding(std::ostream& out, const Topology& guest, const Topology& host,
                     const Embedding& embedding, bool as_json);
void print_verdict(std::ostream& out, const Fabric& fabric, const Verdict& verdict, bool as_json);

}  // namespace weft::detail
