#include "targets/batching.h"

#include "absl/strings/numbers.h"

namespace rwfuzz {
namespace {

using Groups = std::vector<std::vector<const Graph*>>;

// The suspect runs alone, and without one the group is halved. A failed run gives no results, so
// the others run again too.
void Divide(std::vector<const Graph*> group, std::optional<size_t> suspect, Groups& pending) {
  const bool named = suspect && *suspect < group.size();
  const auto first = group.begin() + static_cast<ptrdiff_t>(named ? *suspect : 0);
  const auto end = first + (named ? 1 : std::ssize(group) / 2);
  pending.emplace_back(first, end);
  group.erase(first, end);
  pending.push_back(std::move(group));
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
    std::vector<const Graph*> group = std::move(pending.back());
    pending.pop_back();
    if (group.size() == 1) {
      RWFUZZ_ASSIGN_OR_RETURN(trials[group[0] - graphs.data()], alone(*group[0]));
      continue;
    }
    RWFUZZ_ASSIGN_OR_RETURN(Outcome outcome, together(group));
    for (size_t i = 0; i < outcome.trials.size(); ++i)
      trials[group[i] - graphs.data()] = std::move(outcome.trials[i]);
    if (!outcome.trials.empty()) continue;
    failed = true;
    Divide(std::move(group), outcome.suspect, pending);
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
