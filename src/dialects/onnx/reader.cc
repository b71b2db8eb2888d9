#include "dialects/onnx/reader.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/match.h"
#include "dialects/onnx/arena.h"
#include "dialects/onnx/dialect.h"
#include "dialects/onnx/external_data.h"
#include "dialects/onnx/metadata.h"
#include "dialects/onnx/node_reader.h"
#include "dialects/onnx/parser.h"
#include "dialects/onnx/value_proto.h"

namespace rwfuzz::onnx_dialect {
namespace {

struct ModelSurroundings : Surroundings {
  using Surroundings::Surroundings;

  bool lax = false;
};

// A model of nothing but calls need not import the default domain itself.
absl::StatusOr<int> DefaultOpset(const onnx::ModelProto& model, const Opsets& opsets) {
  if (const auto own = opsets.find(""); own != opsets.end()) {
    if (own->second < 1 || own->second > 1000) return Invalid("no opset ", own->second, " exists");
    return own->second;
  }
  for (const onnx::FunctionProto& function : model.functions()) {
    if (const Opsets its = OpsetsOf(function.opset_import()); its.contains(""))
      return DefaultOpset(model, its);
  }
  return OnnxDialect().usual_versions().newest;
}

class Reader {
 public:
  Reader(onnx::ModelProto& model, const ReadOptions& options)
      : model_(model), proto_(*model.mutable_graph()), options_(options) {}

  absl::StatusOr<Graph> Read() && {
    RWFUZZ_ASSIGN_OR_RETURN(metadata_, TakeMetadata(model_));
    graph_.seed = metadata_.seed;
    graph_.values.reserve(proto_.initializer_size() + proto_.input_size() + proto_.node_size());
    Opsets opsets = OpsetsOf(model_.opset_import());
    // Opsets were first listed in IR 3.
    if (opsets.empty() && model_.ir_version() >= 3)
      return Invalid("the model imports no opset: is it truncated?");
    if (opsets.empty()) opsets[""] = 1;
    RWFUZZ_ASSIGN_OR_RETURN(graph_.version, DefaultOpset(model_, opsets));
    graph_.nodes.reserve(proto_.node_size());
    NodeReader nodes(model_, std::move(opsets), graph_);
    RWFUZZ_RETURN_IF_ERROR(nodes.ReadInitializers(proto_));
    RWFUZZ_RETURN_IF_ERROR(ReadInputs(nodes));
    RWFUZZ_RETURN_IF_ERROR(nodes.ReadNodes(*proto_.mutable_node()));
    RWFUZZ_RETURN_IF_ERROR(ReadOutputs(nodes));
    RWFUZZ_RETURN_IF_ERROR(nodes.ReadValueInfo(proto_));
    RWFUZZ_RETURN_IF_ERROR(BindAndVerify(graph_, unbound_, nodes.declared()));
    RWFUZZ_RETURN_IF_ERROR(CheckAgainstOriginal(nodes.laxity()));
    proto_.clear_node();
    proto_.clear_input();
    proto_.clear_output();
    *model_.mutable_functions() = nodes.definitions().FunctionsToKeep();
    auto surroundings = std::make_shared<ModelSurroundings>(model_.SerializeAsString());
    surroundings->lax = !nodes.laxity().empty();
    graph_.surroundings = std::move(surroundings);
    return std::move(graph_);
  }

 private:
  // A user's model may bend rules. A rewriter may not make one do so.
  absl::Status CheckAgainstOriginal(const std::string& laxity) const {
    if (options_.original == nullptr) return absl::OkStatus();
    const auto* before =
        dynamic_cast<const ModelSurroundings*>(options_.original->surroundings.get());
    if (!laxity.empty() && (before == nullptr || !before->lax)) return Invalid(laxity);
    if (std::ranges::any_of(options_.original->nodes,
                            [](const Node& node) { return node.op == nullptr; }))
      return absl::OkStatus();
    for (const Node& node : graph_.nodes) {
      const bool is_lost = node.op == nullptr && !node.opaque->has_regions &&
                           absl::StartsWith(node.op_name(), absl::StrCat(kLocalDomain, "."));
      if (is_lost) return Invalid("the function '", node.op_name(), "' is called, but not defined");
    }
    return absl::OkStatus();
  }

  // Values beside the file win over those in it.
  absl::StatusOr<SharedTensor> StoredValue(const std::string& name, int position,
                                           const DeclaredType& declared) const {
    for (const NamedTensors* stored : {options_.inputs, &metadata_.inputs}) {
      if (stored == nullptr) continue;
      auto found = stored->find(name);
      if (found == stored->end()) found = stored->find(PositionalKey(position));
      if (found == stored->end()) continue;
      SharedTensor value = AsDeclared(found->second, declared.type);
      if (!value) return Invalid("test_data_set_0/input_", position, ".pb is no valid tensor");
      if (declared.Admits(value->type())) return value;
    }
    return SharedTensor();
  }

  absl::Status BindInput(ValueId id, int position, const DeclaredType& declared) {
    Value& input = graph_[id];
    input.symbols = declared.symbols;
    if (!declared.ranked) input.declared = Declared::kWithoutShape;
    for (const std::string& symbol : input.symbols) graph_.Reserve(symbol);
    RWFUZZ_ASSIGN_OR_RETURN(input.data.tensor, StoredValue(input.name, position, declared));
    const SharedTensor& stored = input.data.tensor;
    const auto shape = metadata_.shapes.find(input.name);
    const auto original = original_inputs_.find(input.name);
    Type type = declared.type;
    if (type.sequence)
      type.length = metadata_.lengths.try_emplace(input.name, kUsualLength).first->second;
    if (stored && stored->type().sequence) type.length = stored->type().length;
    Type shaped = type;
    if (shape != metadata_.shapes.end()) shaped.shape = shape->second;
    if (original != original_inputs_.end() && declared.Admits(original->second->type)) {
      input.type = original->second->type;
      input.data = original->second->fixed ? original->second->data : Literal();
    } else if (stored && (!stored->type().container() || !stored->items().empty())) {
      input.type = stored->type();
      input.type.optional = type.optional;
    } else if (shape != metadata_.shapes.end() && declared.Admits(shaped)) {
      input.type = shaped;
      // The writer lists the shape again only for an input without a declaration.
      input.declaration = nullptr;
    } else if (declared.ranked || stored) {
      input.type = type;
      if (IsSymbolic(input)) unbound_.push_back(id);
    }
    if (std::ssize(input.symbols) != input.type.rank()) input.symbols.clear();
    return absl::OkStatus();
  }

  void MakeOverridable(Value& constant) const {
    constant.overridable = true;
    const auto stored = metadata_.inputs.find(constant.name);
    if (stored != metadata_.inputs.end() && stored->second->type() == constant.type)
      constant.override = stored->second;
  }

  absl::Status ReadInputs(NodeReader& nodes) {
    if (options_.original != nullptr) {
      for (const ValueId id : options_.original->inputs) {
        original_inputs_[(*options_.original)[id].name] = &(*options_.original)[id];
      }
    }
    int position = 0;
    for (onnx::ValueInfoProto& info : *proto_.mutable_input()) {
      ValueId id = nodes.Find(info.name());
      const bool has_default =
          id != kAbsent && graph_[id].source == Source::kConstant && !graph_[id].declaration;
      if (!has_default) {
        RWFUZZ_ASSIGN_OR_RETURN(id, nodes.Define(info.name(), Source::kInput));
      }
      if (info.type().value_case() == onnx::TypeProto::VALUE_NOT_SET) {
        return Invalid("input '", info.name(), "' has no type");
      }
      graph_.inputs.push_back(id);
      RWFUZZ_ASSIGN_OR_RETURN(const DeclaredType declared, nodes.Declare(id, info));
      if (has_default) {
        // Before IR 4, every initializer was listed as an input and was a constant all the same.
        if (model_.ir_version() >= 4) MakeOverridable(graph_[id]);
        continue;
      }
      if (declared.type.described()) RWFUZZ_RETURN_IF_ERROR(BindInput(id, position, declared));
      ++position;
    }

    return absl::OkStatus();
  }

  absl::Status ReadOutputs(NodeReader& nodes) {
    if (proto_.output().empty()) return Invalid("the graph has no output");
    for (onnx::ValueInfoProto& info : *proto_.mutable_output()) {
      graph_.outputs.push_back(nodes.Find(info.name()));
      if (graph_.outputs.back() == kAbsent)
        return Invalid("output '", info.name(), "' is never defined");
      RWFUZZ_RETURN_IF_ERROR(nodes.Declare(graph_.outputs.back(), info).status());
    }
    return absl::OkStatus();
  }

  onnx::ModelProto& model_;
  onnx::GraphProto& proto_;
  const ReadOptions& options_;
  Metadata metadata_;
  Graph graph_ = {.traits = &OnnxDialect().traits()};

  absl::flat_hash_map<std::string, const Value*> original_inputs_;

  std::vector<ValueId> unbound_;
};

}  // namespace

absl::StatusOr<Graph> ReadModel(absl::string_view program, const ReadOptions& options) {
  google::protobuf::Arena arena(ModelArena());
  onnx::ModelProto& model = *onnx::ModelProto::default_instance().New(&arena);
  RWFUZZ_RETURN_IF_ERROR(ParseModel(program, model));
  const size_t bytes_as_parsed = options.source ? model.ByteSizeLong() : 0;
  if (!options.folder.empty()) {
    RWFUZZ_RETURN_IF_ERROR(InlineExternalData(options.folder, options.real_folder, model));
  }
  // A compiler takes neither text nor, from memory, a model whose weights lie in other files.
  Native source = options.source;
  if (source && !(IsSerialized(program) && model.ByteSizeLong() == bytes_as_parsed))
    source = std::make_shared<std::string>(model.SerializeAsString());
  RWFUZZ_ASSIGN_OR_RETURN(Graph graph, Reader(model, options).Read());
  graph.source = std::move(source);
  return graph;
}

}  // namespace rwfuzz::onnx_dialect
