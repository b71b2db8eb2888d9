#include "graph/binding.h"

#include <algorithm>
#include <map>

#include "absl/algorithm/container.h"
#include "absl/strings/str_join.h"
#include "graph/operator.h"
#include "graph/verifier.h"

namespace rwfuzz {
namespace {

// Bounds the search, in nodes verified.
constexpr size_t kSearchBudget = 500'000;
constexpr size_t kMaxCandidates = 48;

struct Symbol {
  std::vector<int64_t*> uses;
  int64_t size = 2;

  void Bind(int64_t new_size) {
    size = new_size;
    for (int64_t* use : uses) *use = size;
  }
};

// Symbols that a bound input shares take its sizes, and are not returned.
std::vector<Symbol> FreeSymbols(Graph& graph, absl::Span<const ValueId> unbound) {
  std::vector<bool> is_unbound(graph.values.size());
  for (const ValueId id : unbound) is_unbound[id] = true;
  std::map<std::string, int64_t> settled;
  std::map<std::string, Symbol> free;
  for (const ValueId id : graph.inputs) {
    Value& input = graph[id];
    for (size_t axis = 0; axis < input.symbols.size() && ItemType(input.type).known(); ++axis) {
      std::string name = input.symbols[axis];
      if (name.empty()) continue;
      if (name == kUnnamedSymbol) absl::StrAppend(&name, id, ".", axis);
      if (is_unbound[id]) {
        free[name].uses.push_back(&input.type.shape[axis]);
      } else {
        settled[name] = input.type.shape[axis];
      }
    }
  }
  std::vector<Symbol> symbols;
  for (auto& [name, symbol] : free) {
    symbol.Bind(settled.contains(name) ? settled[name] : symbol.size);
    if (!settled.contains(name)) symbols.push_back(std::move(symbol));
  }
  return symbols;
}

// Small sizes first, then those that the graph mentions.
Ints CandidateSizes(const Graph& graph, Declarations declared) {
  Ints sizes = {2, 1, 3, 4, 6, 8, 16, 32, 64};
  const auto add = [&sizes](int64_t size) {
    if (size > 0 && sizes.size() < kMaxCandidates && !absl::c_linear_search(sizes, size))
      sizes.push_back(size);
  };
  for (const auto& [id, wanted] : declared) std::ranges::for_each(wanted.type.shape, add);
  for (const Value& value : graph.values) std::ranges::for_each(value.type.shape, add);
  add(224);
  return sizes;
}

// `progress` counts the nodes, and then the declared sizes, that are right.
absl::Status VerifyBound(Graph& graph, absl::Span<const ValueId> unbound, Declarations declared,
                         size_t& progress) {
  progress = 0;
  for (const ValueId id : unbound) RWFUZZ_RETURN_IF_ERROR(CheckShape(graph[id].type.shape));
  RWFUZZ_RETURN_IF_ERROR(Verify(graph, &progress));
  absl::Status status;
  for (const auto& [id, wanted] : declared) {
    const Type& type = graph[id].type;
    if (!type.described()) continue;
    const bool comparable =
        type.known() && type.dtype == wanted.type.dtype && type.rank() == wanted.type.rank();
    for (size_t axis = 0; comparable && axis < wanted.symbols.size(); ++axis)
      progress += wanted.symbols[axis].empty() && type.shape[axis] == wanted.type.shape[axis];
    if (wanted.Admits(type)) continue;
    const std::string message = absl::StrCat("'", graph[id].name, "' is declared ",
                                             wanted.ToString(), " but is ", ToString(type));
    status.Update(comparable ? WrongSize(message) : Invalid(message));
  }
  return status;
}

}  // namespace

bool DeclaredType::IsStatic() const {
  return ranked && !type.container() && std::ranges::all_of(symbols, &std::string::empty);
}

bool DeclaredType::Admits(const Type& actual) const {
  if (!actual.described()) return actual.optional && type.optional;
  if (actual.dtype != type.dtype || actual.sequence != type.sequence) return false;
  // Exporters and runtimes take the shape of a sequence's tensors for a hint.
  if (!ranked || actual.sequence || actual.sizes == Sizes::kUnranked) return true;
  if (actual.rank() != type.rank()) return false;
  if (actual.sizes == Sizes::kOpen) return true;
  for (size_t axis = 0; axis < symbols.size(); ++axis) {
    if (symbols[axis].empty() && actual.shape[axis] != type.shape[axis]) return false;
  }
  return true;
}

std::string DeclaredType::ToString() const {
  std::vector<std::string> sizes = symbols;
  for (size_t axis = 0; axis < sizes.size(); ++axis) {
    if (sizes[axis].empty()) sizes[axis] = absl::StrCat(type.shape[axis]);
  }
  const std::string tensor =
      absl::StrCat(Name(type.dtype), "[", ranked ? absl::StrJoin(sizes, ",") : "*", "]");
  return type.sequence ? absl::StrCat("seq(", tensor, ")") : tensor;
}

bool IsSymbolic(const Value& input) {
  return !std::ranges::all_of(input.symbols, &std::string::empty);
}

std::vector<bool> DynamicValues(const Graph& graph) {
  std::vector<bool> dynamic(graph.values.size());
  for (const ValueId id : graph.inputs) {
    const Value& input = graph[id];
    dynamic[id] =
        input.source == Source::kInput && (IsSymbolic(input) || input.fixed || input.type.sequence);
  }
  const bool any_input = std::ranges::any_of(graph.inputs, [&](ValueId id) { return dynamic[id]; });
  for (const Node& node : graph.nodes) {
    bool any = any_input && node.opens_region();
    ForEachOperand(node, [&](ValueId id) { any = any || dynamic[id]; });
    ForEachResult(node, [&](ValueId id) { dynamic[id] = any; });
  }
  return dynamic;
}

absl::Status BindAndVerify(Graph& graph, absl::Span<const ValueId> unbound, Declarations declared) {
  size_t best = 0;
  if (unbound.empty()) return VerifyBound(graph, unbound, declared, best);
  std::vector<Symbol> symbols = FreeSymbols(graph, unbound);
  const Ints candidates = CandidateSizes(graph, declared);
  absl::Status status = VerifyBound(graph, unbound, declared, best);
  size_t spent = 0;
  // Keeps a change if the verifier gets further with it.
  const auto attempt = [&](absl::Span<Symbol> changed, int64_t size) {
    if (status.ok() || spent > kSearchBudget) return false;
    const std::vector<Symbol> before(changed.begin(), changed.end());
    for (Symbol& symbol : changed) symbol.Bind(size);
    size_t progress = 0;
    const absl::Status result = VerifyBound(graph, unbound, declared, progress);
    spent += progress + graph.inputs.size();
    if (result.ok() || progress > best) {
      best = progress;
      status = result;
      return true;
    }
    for (size_t i = 0; i < before.size(); ++i) changed[i].Bind(before[i].size);
    return false;
  };
  for (bool advanced = true; advanced;) {
    advanced = false;
    for (const int64_t size : candidates) {
      for (Symbol& symbol : symbols) advanced |= attempt({&symbol, 1}, size);
      advanced |= attempt(absl::MakeSpan(symbols), size);
    }
  }
  if (!absl::IsOutOfRange(status) || symbols.empty()) return status;
  for (const ValueId id : unbound) graph[id].type = {};
  return VerifyBound(graph, {}, declared, best);
}

}  // namespace rwfuzz
