#include "rewriters/onnx_topk_folding/pass.h"

#include "dialects/onnx/dialect.h"
#include "rewriters/onnx_topk_folding/radix_select.h"
#include "tensor/kernels/groups.h"

namespace rwfuzz::topk_folding {
namespace {

int64_t IntOf(const Node& node, absl::string_view name, int64_t if_absent) {
  const Attribute* attribute = node.Find(name);
  return attribute != nullptr ? std::get<int64_t>(attribute->value) : if_absent;
}

// An emulated block takes milliseconds for a row, so thousands of rows would look like a hang.
constexpr int64_t kMostRows = 32;

int64_t AxisOf(const Node& node, const Tensor& data) {
  return *NormalizeAxis(IntOf(node, "axis", -1), data.rank());
}

class Folder {
 public:
  Folder(Graph& graph, RewriteContext& context)
      : graph_(graph), context_(context), constants_(graph.values.size()) {
    for (ValueId id = 0; id < graph.value_count(); ++id) {
      if (graph[id].source == Source::kConstant) constants_[id] = graph[id].data.tensor;
    }
    // A caller may override these.
    for (const ValueId id : graph.inputs) constants_[id] = nullptr;
  }

  bool Run() {
    bool changed = false;
    for (Node& node : std::exchange(graph_.nodes, {})) {
      if (node.op_name() == "TopK" && node.operands.size() == 2 &&
          !graph_[node.results[0]].opaque && CanFold(node)) {
        Fold(node);
        changed = true;
        continue;
      }
      const Attribute* value = node.op_name() == "Constant" ? node.Find("value") : nullptr;
      if (value != nullptr) constants_[node.results[0]] = std::get<Literal>(value->value).tensor;
      graph_.nodes.push_back(std::move(node));
    }
    return changed;
  }

 private:
  bool CanFold(const Node& node) {
    const SharedTensor& data = constants_[node.operands[0].value];
    const auto is_nan = [&](const Element& element) {
      return std::isnan(ToDouble(data->dtype(), element));
    };
    const char* guard = !data || !constants_[node.operands[1].value] ? kRefusedVariable
                        : std::ranges::any_of(*data, is_nan)
                            ? kRefusedNan  // ONNX does not say where it goes.
                        : kernels::Groups(data->shape(), {AxisOf(node, *data)}).count() > kMostRows
                            ? kRefusedManyRows
                            : nullptr;
    context_.Note(guard != nullptr ? guard : kFolded);
    return guard == nullptr;
  }

  void Fold(const Node& node) {
    const Tensor& data = *constants_[node.operands[0].value];
    const int64_t axis = AxisOf(node, data);
    Tensor results[] = {Tensor(graph_[node.results[0]].type), Tensor(graph_[node.results[1]].type)};
    const kernels::Groups rows(data.shape(), {axis});
    const kernels::Groups places(results[0].shape(), {axis});
    Selection selection = {
        data.dtype(), {}, rows.size(), places.size(), IntOf(node, "largest", 1) != 0};
    for (int64_t row = 0; row < rows.count(); ++row) {
      for (const Element& element : rows.Read(data, row))
        selection.elements.push_back(ToStorage(data.dtype(), element));
    }
    const std::vector<int64_t> positions = SelectTopK(selection, context_);
    for (int64_t i = 0; i < std::ssize(positions); ++i) {
      const int64_t row = i / places.size();
      results[0][places.Offset(row, i % places.size())] = data[rows.Offset(row, positions[i])];
      results[1][places.Offset(row, i % places.size())] = Element::Integer(positions[i]);
    }
    for (size_t i = 0; i < std::size(results); ++i) {
      constants_[node.results[i]] = Share(std::move(results[i]));
      graph_.nodes.push_back(*OnnxDialect().ConstantNode({constants_[node.results[i]]}));
      graph_.nodes.back().results = {node.results[i]};
    }
  }

  Graph& graph_;
  RewriteContext& context_;
  // By value.
  std::vector<SharedTensor> constants_;
};

}  // namespace

absl::StatusOr<std::string> Rewrite(absl::string_view program, RewriteContext& context) {
  // Reading takes far longer than looking for the operator's name.
  if (program.find("TopK") == absl::string_view::npos) return std::string(program);
  RWFUZZ_ASSIGN_OR_RETURN(Graph graph, OnnxDialect().Read(program, {}));
  return Folder(graph, context).Run() ? OnnxDialect().Write(graph, StoredInputs::kOnlyFixed)
                                      : std::string(program);
}

}  // namespace rwfuzz::topk_folding
