#include "targets/batching.h"

#include "absl/algorithm/container.h"
#include "absl/strings/numbers.h"

namespace rwfuzz {
namespace {

using Groups = std::vector<std::vector<const Graph*>>;

// Each suspect runs alone, and the others that got no trial run again. A group that failed as a
// whole, and names no suspect, is halved.
void Divide(Batcher::Group group, const Batcher::Outcome& outcome, Groups& pending) {
  std::vector<const Graph*> rest;
  for (size_t i = 0; i < group.size(); ++i) {
    if (outcome.trials[i]) continue;
    (absl::c_linear_search(outcome.suspects, i) ? pending.emplace_back() : rest)
        .push_back(group[i]);
  }
  if (rest.size() == group.size()) {
    const auto middle = rest.begin() + std::ssize(rest) / 2;
    pending.emplace_back(rest.begin(), middle);
    rest.erase(rest.begin(), middle);
  }
  if (!rest.empty()) pending.push_back(std::move(rest));
}

}  // namespace

absl::StatusOr<std::vector<Trial>> Batcher::Run(
    absl::Span<const Graph> graphs, absl::FunctionRef<bool(const Graph&)> can_share,
    absl::FunctionRef<absl::StatusOr<Trial>(const Graph&)> alone,
    absl::FunctionRef<absl::StatusOr<Outcome>(Group)> together) {
  std::vector<Trial> trials(graphs.size());
  std::map<int, std::vector<const Graph*>> by_version;
  Groups pending;
  for (const Graph& graph : graphs)
    (can_share(graph) ? by_version[graph.version] : pending.emplace_back()).push_back(&graph);
  for (auto& [version, group] : by_version) pending.push_back(std::move(group));
  bool failed = false;
  while (!pending.empty()) {
    const std::vector<const Graph*> group = std::move(pending.back());
    pending.pop_back();
    if (group.size() == 1) {
      RWFUZZ_ASSIGN_OR_RETURN(trials[group[0] - graphs.data()], alone(*group[0]));
      continue;
    }
    RWFUZZ_ASSIGN_OR_RETURN(Outcome outcome, together(group));
    outcome.trials.resize(group.size());
    Divide(group, outcome, pending);
    bool judged = false;
    for (size_t i = 0; i < group.size(); ++i) {
      std::optional<Trial>& trial = outcome.trials[i];
      if (!trial) continue;
      judged = true;
      trials[group[i] - graphs.data()] = *std::move(trial);
    }
    failed = failed || (!judged && 2 * group.size() > graphs.size());
  }
  if (graphs.size() == size_)
    size_ = std::clamp(failed ? size_ * 2 / 3 : size_ + size_ / 8 + 1, smallest_, largest_);
  return trials;
}

std::optional<size_t> NumberAfter(absl::string_view log, absl::string_view marker) {
  const size_t at = log.rfind(marker);
  if (at == absl::string_view::npos) return std::nullopt;
  log.remove_prefix(at + marker.size());
  size_t number = 0;
  return absl::SimpleAtoi(log.substr(0, log.find_first_not_of("0123456789")), &number)
             ? std::optional(number)
             : std::nullopt;
}

}  // namespace rwfuzz
