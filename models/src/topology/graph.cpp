#include <algorithm>
#include <numeric>
#include <weft/base/error.hpp>
#include <weft/topology/graph.hpp>

namespace weft {

void require_size(double routers, double terminals, double channels) {
  if (routers > kMaxNodes || terminals > kMaxNodes)
    throw InputError("that is over the limit of {} nodes; use smaller sizes", kMaxNodes);
  if (channels > kMaxChannels)
    throw InputError("that is over the limit of {} one-way channels; use smaller sizes",
                     kMaxChannels);
}

void Graph::add_router(std::span<const Channel> channels) {
  channels_.insert(channels_.end(), channels.begin(), channels.end());
  first_channel_.push_back(static_cast<std::uint32_t>(channels_.size()));
}

void Graph::set_terminals(const std::vector<Ends>& terminals) {
  std::vector<std::uint32_t> inputs(routers());
  std::vector<std::uint32_t> outputs(routers());
  for (std::uint32_t router = 0; router < routers(); ++router)
    outputs[router] = channels(Node{router}).size();
  for_each_channel([&](Socket from, const Channel& channel) {
    if (raw(channel.to) >= routers())
      throw InputError("router {} has a channel to router {}, which does not exist",
                       raw(from.router), raw(channel.to));
    inputs[raw(channel.to)] = std::max(inputs[raw(channel.to)], raw(channel.port) + 1);
  });
  entries_.clear();
  exits_.clear();
  for (const auto [entry, exit] : terminals) {
    std::uint32_t& input = inputs.at(raw(entry));
    std::uint32_t& output = outputs.at(raw(exit));
    if (entry == exit) input = output = std::max(input, output);
    entries_.push_back({entry, Port{input++}});
    exits_.push_back({exit, Port{output++}});
  }
  ports_ = std::max(*std::max_element(inputs.begin(), inputs.end()),
                    *std::max_element(outputs.begin(), outputs.end()));
}

void Graph::set_terminals_on_each_router(std::uint32_t count) {
  std::vector<Ends> terminals;
  for (std::uint32_t router = 0; router < routers(); ++router)
    terminals.insert(terminals.end(), count, {Node{router}, Node{router}});
  set_terminals(terminals);
}

Graph Graph::with_terminals_repeated(std::uint32_t times) const {
  require_size(routers(), static_cast<double>(terminals()) * times, 0);
  std::vector<Ends> repeated;
  for (std::size_t terminal = 0; terminal < entries_.size(); ++terminal) {
    repeated.insert(repeated.end(), times, {entries_[terminal].router, exits_[terminal].router});
  }
  Graph graph = *this;
  graph.set_terminals(repeated);
  return graph;
}

std::vector<std::uint32_t> Graph::count_by_router(const std::vector<Socket>& sockets) const {
  std::vector<std::uint32_t> counts(routers());
  for (const Socket socket : sockets) ++counts[raw(socket.router)];
  return counts;
}

bool Graph::directed() const {
  bool found = false;
  for_each_channel([&](Socket from, const Channel& channel) {
    const auto back = channels(channel.to);
    found = found || raw(channel.port) >= back.size() ||
            back[raw(channel.port)].to != from.router || back[raw(channel.port)].port != from.port;
  });
  return found;
}

Graph Graph::reversed() const {
  Graph graph;
  graph.first_channel_.resize(routers() + 1);
  for_each_channel(
      [&](Socket, const Channel& channel) { ++graph.first_channel_[raw(channel.to) + 1]; });
  std::partial_sum(graph.first_channel_.begin(), graph.first_channel_.end(),
                   graph.first_channel_.begin());
  graph.channels_.resize(graph.first_channel_.back());
  std::vector<std::uint32_t> next = graph.first_channel_;
  for_each_channel([&](Socket from, const Channel& channel) {
    graph.channels_[next[raw(channel.to)]++] = {from.router, from.port, channel.cycles};
  });
  return graph;
}

Graph GraphBuilder::build() const {
  Graph graph;
  for (const auto& channels : channels_) graph.add_router(channels);
  graph.set_terminals_on_each_router(1);
  return graph;
}

}  // namespace weft
