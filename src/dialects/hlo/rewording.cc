// Forms that XLA's passes write and its front ends do not. They are read as the nodes that they
// stand for, so that no edit makes one.
#include "dialects/hlo/instruction_reader.h"
#include "dialects/hlo/operators/rows.h"
#include "dialects/text/scanner.h"
#include "graph/region_edits.h"
#include "graph/verifier.h"

namespace rwfuzz::hlo {
namespace {

// Appends nodes to a graph. After one that is invalid, the rest count for nothing.
class Steps {
 public:
  explicit Steps(Graph& graph) : graph_(graph) {}

  ValueId Add(absl::string_view opcode, absl::Span<const ValueId> operands,
              std::vector<Attribute> attributes = {}) {
    const ValueId result =
        InsertNode(graph_, graph_.nodes.size(), Row(opcode), operands, std::move(attributes));
    valid_ = valid_ && VerifyNode(graph_, graph_.nodes.size() - 1).ok() && !graph_[result].opaque;
    return result;
  }
  ValueId Transpose(ValueId operand, const Ints& order) {
    return std::ranges::is_sorted(order) ? operand
                                         : Add("transpose", {operand}, {{"dimensions", order}});
  }
  ValueId Reshape(ValueId operand, const Shape& shape) {
    return Add("reshape", {operand}, {{std::string(kResultShape.name), shape}});
  }
  ValueId Broadcast(ValueId operand, const Shape& shape, const Ints& axes) {
    return Add("broadcast", {operand},
               {{std::string(kResultShape.name), shape}, {"dimensions", axes}});
  }

  bool valid() const { return valid_; }

 private:
  Graph& graph_;
  bool valid_ = true;
};

// The places of the entries of `list`, from the least to the greatest.
Ints SortingOrder(const Ints& list) {
  Ints order = Iota(std::ssize(list));
  std::ranges::sort(order, {}, [&](int64_t place) { return std::pair(list[place], place); });
  return order;
}

// From the outermost axis in memory to the innermost.
Ints AxesInMemory(absl::string_view shape, int64_t rank) {
  const Ints layout = ParseLayout(shape);
  return std::ssize(layout) == rank ? Ints(layout.rbegin(), layout.rend()) : Iota(rank);
}

// Without tiles or other additions to the order of its axes.
bool IsPlain(absl::string_view shape) { return !shape.empty() && !absl::StrContains(shape, ':'); }

}  // namespace

absl::StatusOr<Tree> InstructionReader::AddReworded(const InstructionText& instruction,
                                                    Operands operands) {
  const absl::string_view opcode = instruction.opcode;
  if (opcode != "bitcast" && opcode != "broadcast" && opcode != "select" && opcode != "clamp")
    return Undetermined();
  RWFUZZ_ASSIGN_OR_RETURN(const Type type, ParseShape(instruction.shape));
  const auto is_array = [&](const Tree& tree) {
    return !tree.is_tuple() && graph_[tree.leaf].type.known();
  };
  if (!type.known() || operands.empty() || !std::ranges::all_of(operands, is_array))
    return Undetermined();
  const Type first = graph_[operands[0].leaf].type;
  Steps steps(graph_);
  ValueId result = kAbsent;
  if (opcode == "bitcast" && IsPlain(operands[0].shape) && IsPlain(instruction.shape)) {
    const Ints axes = AxesInMemory(instruction.shape, type.rank());
    result = steps.Transpose(operands[0].leaf, AxesInMemory(operands[0].shape, first.rank()));
    if (const int parts = ByteWidth(type.dtype) / ByteWidth(first.dtype); parts > 1)
      result = steps.Reshape(result, {ElementCount(type.shape), parts});
    if (first.dtype != type.dtype)
      result =
          steps.Add("bitcast-convert", {result}, {{std::string(kResultType.name), type.dtype}});
    result = steps.Reshape(result, SizesAlong(type.shape, axes));
    result = steps.Transpose(result, SortingOrder(axes));
  } else if (opcode == "broadcast") {
    const Ints axes = ParseInts(instruction.Find("dimensions")).value_or(Ints());
    if (std::ranges::is_sorted(axes)) return Undetermined();
    const Ints order = SortingOrder(axes);
    result = steps.Broadcast(steps.Transpose(operands[0].leaf, order), type.shape,
                             SizesAlong(axes, order));
  } else if (opcode != "bitcast") {
    Tree::Leaves ids = LeavesOf(operands);
    const auto is_spread = [&](ValueId id) {
      return graph_[id].type.rank() == 0 && type.rank() > 0;
    };
    if (std::ranges::none_of(ids, is_spread)) return Undetermined();
    for (ValueId& id : ids) id = is_spread(id) ? steps.Broadcast(id, type.shape, {}) : id;
    result = steps.Add(opcode, ids);
  }
  if (result == kAbsent || !steps.valid()) return Undetermined();
  graph_[result].name = std::string(instruction.name);
  return Tree{result};
}

}  // namespace rwfuzz::hlo
