#pragma once

#include <string>
#include <weft/topology/graph.hpp>

// A user's own graph of routers, in a description file.
namespace weft::detail {

class TomlTable;

/// Takes the keys `routers`, `directed`, `terminals`, `links` and `link`.
Graph read_graph(TomlTable& table);

std::string graph_toml(const Graph& graph);

}  // namespace weft::detail
