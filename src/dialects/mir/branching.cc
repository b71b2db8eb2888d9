#include "dialects/mir/branching.h"

#include "absl/algorithm/container.h"
#include "dialects/mir/blocks.h"
#include "dialects/mir/rows.h"
#include "graph/structure.h"

namespace rwfuzz::mir {
namespace {

constexpr int kMostBlocks = 9;

bool IsPlainWork(const Graph& graph, const Node& node) {
  return node.op != nullptr && !IsKind(node, Kind::kStackSlot) &&
         (!IsOrdered(graph, node) || IsKind(node, Kind::kStore));
}

// Takes the nodes from some place on out of the graph, and puts them back with more between them.
class Branching {
 public:
  Branching(Graph& graph, Random& random, size_t first)
      : graph_(graph),
        random_(random),
        cpu_(CpuAt(graph.version)),
        earlier_(ValuesBefore(graph, first)),
        rest_(graph.nodes.begin() + static_cast<ptrdiff_t>(first), graph.nodes.end()) {
    graph.nodes.resize(first);
  }

  void Build(size_t count) {
    switch (random_.Index(10)) {
      case 0:
        Split();
        break;
      case 1:
      case 2:
        UniformIf(count);
        break;
      case 3:
      case 4:
      case 5:
        DivergentIf(count);
        break;
      default:
        Loop(count);
    }
    absl::c_move(rest_, std::back_inserter(graph_.nodes));
  }

 private:
  // A PHI to come: its label, and the value that it takes the place of.
  struct Join {
    Operand label;
    ValueId value;
  };

  Operand Emit(absl::string_view opcode, std::initializer_list<Operand> operands,
               const Type& type = {}) {
    graph_.nodes.push_back(MakeNode(graph_, opcode, operands, type));
    return {graph_.nodes.back().results[0]};
  }

  Operand Label() { return {.value = AddLabel(graph_), .implicit = true}; }
  Operand Number(int64_t number, int words = 1) { return Immediate(graph_, number, words); }
  std::string OnMasks(absl::string_view stem, absl::string_view end = "") const {
    return absl::StrCat(stem, cpu_.mask_words() == 1 ? "_B32" : "_B64", end);
  }

  void Give(Operand label, Operand value, const Type& type) {
    Emit(kIncoming, {value, label}, type);
  }

  Operand Earlier(const Type& type, int fresh_percent) {
    std::vector<ValueId> fitting = earlier_;
    std::erase_if(fitting, [&](ValueId id) {
      return graph_[id].type != type || graph_[id].source == Source::kConstant;
    });
    if (fitting.empty() || random_.Percent(fresh_percent)) return {graph_.AddInput(type)};
    return {random_.PickFrom(fitting)};
  }

  // From 0 to 3.
  Operand Count(bool vector) {
    const Operand source = Earlier(RegisterType(vector, 1), 70);
    return Emit(vector ? "V_AND_B32_e64" : "S_AND_B32", {source, Number(3)});
  }

  std::vector<Node> Take(size_t count) {
    const auto end = rest_.begin() + static_cast<ptrdiff_t>(count);
    std::vector<Node> taken(rest_.begin(), end);
    rest_.erase(rest_.begin(), end);
    return taken;
  }

  bool IsReadLater(ValueId id) const {
    return (IsOutput(graph_, id) && !graph_[id].hidden) ||
           absl::c_any_of(rest_, [&](const Node& node) {
             return std::ranges::count(node.operands, id, &Operand::value) > 0;
           });
  }

  static void Rewire(std::vector<Node>& nodes, ValueId from, ValueId to) {
    for (Node& node : nodes) {
      for (Operand& operand : node.operands) {
        if (operand.value == from && !operand.implicit) operand.value = to;
      }
    }
  }

  void Split() {
    const Operand next = Label();
    if (random_.Percent(50)) Emit(kBranch, {next});
    Emit(kBlock, {next});
  }

  // What a PHI gets where the body does not run.
  void GiveOthers(absl::Span<const Join> joins) {
    for (const Join& join : joins) {
      const Type type = graph_[join.value].type;
      Operand other = WordsOf(type) <= 2 && random_.Percent(30)
                          ? Number(random_.Pick({0, 0, 1, -1, 64, 1000}), WordsOf(type))
                          : Earlier(type, 20);
      if (random_.Percent(4)) other = Emit(kImplicitDefinition, {}, type);
      Give(join.label, other, type);
    }
  }

  // `skip` branches to its label if the body is not to run. With `has_else`, that is a block of its
  // own. Only `joined_types` go through PHIs: the legalizer replaces the others.
  void Guard(size_t count, TypeSet joined_types, bool has_else,
             absl::FunctionRef<void(Operand)> skip) {
    std::vector<Node> body = Take(count);
    std::vector<Join> joins;
    for (const Node& node : body) {
      ForEachResult(node, [&](ValueId id) {
        if (joined_types.contains(graph_[id].type.dtype) && IsReadLater(id))
          joins.push_back({Label(), id});
      });
    }
    const Operand after = Label();
    const Operand skipped = has_else ? Label() : after;
    if (!has_else) GiveOthers(joins);
    skip(skipped);
    Split();
    absl::c_move(body, std::back_inserter(graph_.nodes));
    for (const Join& join : joins) Give(join.label, {join.value}, graph_[join.value].type);
    if (has_else) {
      Emit(kBranch, {after});
      Emit(kBlock, {skipped});
      GiveOthers(joins);
    }
    Emit(kBlock, {after});
    for (const Join& join : joins) {
      const ValueId joined = Emit(kPhi, {join.label}, Type(graph_[join.value].type)).value;
      Rewire(rest_, join.value, joined);
      if (!graph_[join.value].hidden) std::ranges::replace(graph_.outputs, join.value, joined);
    }
  }

  void UniformIf(size_t count) {
    const bool by_mask = random_.Percent(25);
    const Operand test =
        Emit(by_mask ? "V_CMP_LT_U32_e64" : "S_CMP_LT_U32", {Count(false), Number(2)});
    Guard(count, kRegisters, random_.Percent(40), [&](Operand label) {
      Emit(by_mask ? random_.Pick({"S_CBRANCH_VCCZ", "S_CBRANCH_VCCNZ"})
                   : random_.Pick({"S_CBRANCH_SCC0", "S_CBRANCH_SCC1"}),
           {label, test});
    });
  }

  void DivergentIf(size_t count) {
    Operand mask = Emit("V_CMP_LT_U32_e64", {Count(true), Number(2)});
    const size_t first = count > 1 && random_.Percent(40) ? count / 2 : count;
    Guard(first, kVectors, false, [&](Operand label) { mask = Emit(kIf, {mask, label}); });
    if (first < count)
      Guard(count - first, kVectors, false,
            [&](Operand label) { mask = Emit(kElse, {mask, label}); });
    Emit(kEndIf, {mask});
  }

  // Makes some operands from outside the body take one of its results in later trips.
  std::vector<std::pair<Join, ValueId>> Carried(const std::vector<Node>& body) {
    std::vector<ValueId> results;
    for (const Node& node : body) absl::c_copy(node.results, std::back_inserter(results));
    std::vector<std::pair<Join, ValueId>> carried;
    for (const Node& node : body) {
      ForEachOperand(node, [&](ValueId id) {
        const ValueId next = random_.PickFrom(results);
        if (graph_[next].type == graph_[id].type && WordsOf(graph_[id].type) > 0 &&
            graph_[id].source != Source::kConstant && !absl::c_linear_search(results, id) &&
            random_.Percent(60))
          carried.push_back({{Label(), id}, next});
      });
    }
    return carried;
  }

  // Into one operand that is a whole word.
  bool Feed(std::vector<Node>& nodes, ValueId value) {
    if (nodes.empty()) return false;
    Node& node = nodes[random_.Index(std::min<size_t>(nodes.size(), 4))];
    if (!IsPlainWork(graph_, node) || node.operands.empty()) return false;
    Operand& operand = node.operands[random_.Index(node.operands.size())];
    const Type& type = graph_[operand.value].type;
    if (WordsOf(type) != 1 || (IsVector(graph_[value].type) && !IsVector(type))) return false;
    operand = {value};
    return true;
  }

  // Lanes leave in different trips, so each gets its own copy of a count that is read later.
  void ExportCount(Operand count) {
    const Type type = RegisterType(true, 1);
    const Operand copy = Emit(kCopy, {count}, type);
    if (Feed(rest_, copy.value)) return;
    rest_.insert(rest_.begin(), MakeNode(graph_, "V_ADD_U32_e64", {copy, Earlier(type, 20)}));
  }

  Operand Exec() {
    const Operand exec = Emit(kPhysical, {}, cpu_.mask());
    IntoExec();
    return exec;
  }
  void IntoExec() { graph_.nodes.back().Set(kClassAttributes[0], ExecOf(cpu_).Name()); }

  void Loop(size_t count) {
    enum Exit : uint8_t { kTogether, kStructured, kLowered };
    const Exit exit = random_.Pick({kTogether, kTogether, kStructured, kStructured, kLowered});
    std::vector<Node> body = Take(count);
    const std::vector<std::pair<Join, ValueId>> carried = Carried(body);
    const Type word = RegisterType(false, 1);
    const Operand limit = exit == kTogether && random_.Percent(60) ? Number(random_.Between(2, 3))
                                                                   : Count(exit != kTogether);
    const Operand saved = exit == kLowered ? Emit(kCopy, {Exec()}, cpu_.mask()) : Operand();
    const auto [header, counter, left] = std::tuple(Label(), Label(), Label());
    Give(counter, Number(0), word);
    if (exit == kStructured) Give(left, Number(0, cpu_.mask_words()), cpu_.mask());
    for (const auto& [join, next] : carried) Give(join.label, {join.value}, graph_[next].type);

    Emit(kBlock, {header});
    const Operand trip = Emit(kPhi, {counter}, word);
    Operand gone = exit == kStructured ? Emit(kPhi, {left}, cpu_.mask()) : Operand();
    for (const auto& [join, next] : carried)
      Rewire(body, join.value, Emit(kPhi, {join.label}, Type(graph_[next].type)).value);
    if (random_.Percent(50)) Feed(body, trip.value);
    absl::c_move(body, std::back_inserter(graph_.nodes));
    const Operand trips = Emit("S_ADD_I32", {trip, Number(1)});
    if (random_.Percent(30)) ExportCount(trips);
    const char* const tests[] = {"S_CMP_LT_U32", "V_CMP_GE_U32_e64", "V_CMP_LT_U32_e64"};
    const Operand test = Emit(tests[exit], {trips, limit});
    if (exit == kStructured) gone = Emit("SI_IF_BREAK", {test, gone});
    Give(counter, trips, word);
    if (exit == kStructured) Give(left, gone, cpu_.mask());
    for (const auto& [join, next] : carried) Give(join.label, {next}, graph_[next].type);

    if (exit == kTogether) Emit("S_CBRANCH_SCC1", {header, test});
    if (exit == kStructured) Emit("SI_LOOP", {gone, header});
    if (exit == kLowered) {
      Emit(OnMasks("S_AND", "_term"), {Exec(), test});
      IntoExec();
      Emit("S_CBRANCH_EXECNZ", {header});
    }
    Split();
    if (exit == kStructured) Emit(kEndIf, {gone});
    if (exit != kLowered) return;
    Emit(OnMasks("S_OR"), {Exec(), saved});
    IntoExec();
  }

  Graph& graph_;
  Random& random_;
  const Cpu& cpu_;
  const std::vector<ValueId> earlier_;
  std::vector<Node> rest_;
};

}  // namespace

bool AddBranch(Graph& graph, Random& random) {
  if (graph.nodes.empty() || Blocks(graph).size() >= kMostBlocks) return false;
  const size_t first = random.Index(graph.nodes.size());
  const size_t most = random.Pick({1, 1, 2, 2, 3, 4, 8});
  size_t count = 0;
  while (count < most && first + count < graph.nodes.size() &&
         IsPlainWork(graph, graph.nodes[first + count]))
    ++count;
  if (count > 0) Branching(graph, random, first).Build(count);
  return count > 0;
}

}  // namespace rwfuzz::mir
