#include "dialects/onnx/reader.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "dialects/onnx/external_data.h"
#include "dialects/onnx/metadata.h"
#include "dialects/onnx/node_proto.h"
#include "dialects/onnx/parser.h"
#include "dialects/onnx/subgraphs.h"
#include "dialects/onnx/tensor_proto.h"
#include "graph/binding.h"

namespace rwfuzz::onnx_dialect {
namespace {

// Decoded elements take 24 bytes each. Past this many, only small tensors are decoded.
constexpr int64_t kDecodingBudget = int64_t{1} << 24;
constexpr int64_t kSmallTensor = 4096;

absl::StatusOr<DeclaredType> DeclaredTypeOf(const onnx::ValueInfoProto& info) {
  const onnx::TypeProto::Tensor& tensor = info.type().tensor_type();
  DeclaredType declared = {.type = {DTypeFromCode(tensor.elem_type())},
                           .ranked = tensor.has_shape()};
  for (const onnx::TensorShapeProto::Dimension& dimension : tensor.shape().dim()) {
    // Some exporters write -1 for a dynamic size.
    const bool is_static = dimension.has_dim_value() && dimension.dim_value() != -1;
    declared.type.shape.push_back(is_static ? dimension.dim_value() : 1);
    const std::string& symbol = dimension.dim_param();
    declared.symbols.push_back(is_static ? "" : symbol.empty() ? kUnnamedSymbol : symbol);
  }
  RWFUZZ_RETURN_IF_ERROR(
      Within(absl::StrCat("'", info.name(), "'"), CheckShape(declared.type.shape)));
  return declared;
}

class Reader {
 public:
  Reader(onnx::ModelProto& model, const ReadOptions& options)
      : model_(model), proto_(*model.mutable_graph()), options_(options) {}

  absl::StatusOr<Graph> Read() && {
    RWFUZZ_ASSIGN_OR_RETURN(metadata_, TakeMetadata(model_));
    graph_.seed = metadata_.seed;
    graph_.values.reserve(proto_.initializer_size() + proto_.input_size() + proto_.node_size());
    RWFUZZ_RETURN_IF_ERROR(ReadOpsets());
    RWFUZZ_RETURN_IF_ERROR(ReadInitializers());
    RWFUZZ_RETURN_IF_ERROR(ReadInputs());
    RWFUZZ_RETURN_IF_ERROR(ReadNodes());
    RWFUZZ_RETURN_IF_ERROR(ReadOutputsAndDeclarations());
    RWFUZZ_RETURN_IF_ERROR(BindAndVerify(graph_, unbound_, declared_));
    proto_.clear_node();
    proto_.clear_initializer();
    proto_.clear_input();
    proto_.clear_output();
    graph_.surroundings = std::make_shared<Surroundings>(model_.SerializeAsString());
    return std::move(graph_);
  }

 private:
  absl::Status ReadOpsets() {
    if (model_.opset_import().empty()) {
      // Opsets were first listed in IR 3.
      if (model_.ir_version() >= 3) return Invalid("the model imports no opset: is it truncated?");
      graph_.version = 1;
      domains_.insert("");
    }
    for (const onnx::OperatorSetIdProto& opset : model_.opset_import()) {
      const bool is_default = IsDefaultDomain(opset.domain());
      domains_.insert(is_default ? "" : opset.domain());
      if (!is_default) continue;
      if (opset.version() < 1 || opset.version() > 1000)
        return Invalid("no opset ", opset.version(), " exists");
      graph_.version = static_cast<int>(opset.version());
    }
    return absl::OkStatus();
  }

  absl::StatusOr<ValueId> Define(const std::string& name, Source source) {
    if (name.empty()) return Invalid("a value has no name");
    if (!ids_.emplace(name, graph_.value_count()).second)
      return Invalid("'", name, "' is defined twice");
    graph_.Reserve(name);
    graph_.values.push_back({.name = name, .source = source});
    return graph_.value_count() - 1;
  }

  ValueId Find(const std::string& name) const {
    const auto found = ids_.find(name);
    return found == ids_.end() ? kAbsent : found->second;
  }

  absl::Status ReadInitializer(onnx::TensorProto& tensor, Value& value) {
    tensor.clear_name();
    RWFUZZ_ASSIGN_OR_RETURN(value.type, CheckTensor(tensor));
    RWFUZZ_ASSIGN_OR_RETURN(
        value.data,
        DecodeTensor(tensor, decoded_ < kDecodingBudget ? kMaxEvaluatedElements : kSmallTensor));
    if (value.data.tensor) decoded_ += value.data.tensor->size();
    return absl::OkStatus();
  }

  absl::Status ReadInitializers() {
    for (onnx::TensorProto& tensor : *proto_.mutable_initializer()) {
      RWFUZZ_ASSIGN_OR_RETURN(const ValueId id, Define(tensor.name(), Source::kConstant));
      if (const absl::Status status = ReadInitializer(tensor, graph_[id]); !status.ok()) {
        return Within(absl::StrCat("initializer '", graph_[id].name, "'"), status);
      }
    }
    for (const onnx::SparseTensorProto& sparse : proto_.sparse_initializer()) {
      RWFUZZ_ASSIGN_OR_RETURN(const ValueId id, Define(sparse.values().name(), Source::kConstant));
      graph_[id].data = {.encoding = kSparse, .native = BytesOf(sparse)};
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
      if (!found->second)
        return Invalid("test_data_set_0/input_", position, ".pb is no valid tensor");
      if (declared.Admits(found->second->type())) return found->second;
    }
    return SharedTensor();
  }

  absl::Status BindInput(ValueId id, int position, const DeclaredType& declared) {
    Value& input = graph_[id];
    input.symbols = declared.symbols;
    for (const std::string& symbol : input.symbols) graph_.Reserve(symbol);
    RWFUZZ_ASSIGN_OR_RETURN(input.data.tensor, StoredValue(input.name, position, declared));
    const auto shape = metadata_.shapes.find(input.name);
    const auto original = original_inputs_.find(input.name);
    if (original != original_inputs_.end() && declared.Admits(original->second->type)) {
      input.type = original->second->type;
      input.data = original->second->fixed ? original->second->data : Literal();
    } else if (input.data.tensor) {
      input.type = input.data.tensor->type();
    } else if (declared.ranked && shape != metadata_.shapes.end() &&
               declared.Admits({declared.type.dtype, shape->second})) {
      input.type = {declared.type.dtype, shape->second};
      // The writer lists the shape again only for an input without a declaration.
      input.declaration = nullptr;
    } else if (declared.ranked) {
      input.type = declared.type;
      if (IsSymbolic(input)) unbound_.push_back(id);
    }
    return absl::OkStatus();
  }

  void MakeOverridable(Value& constant) const {
    constant.overridable = true;
    const auto stored = metadata_.inputs.find(constant.name);
    if (stored != metadata_.inputs.end() && stored->second->type() == constant.type)
      constant.override = stored->second;
  }

  absl::Status ReadInputs() {
    if (options_.original != nullptr) {
      for (const ValueId id : options_.original->inputs) {
        original_inputs_[(*options_.original)[id].name] = &(*options_.original)[id];
      }
    }
    int position = 0;
    for (onnx::ValueInfoProto& info : *proto_.mutable_input()) {
      ValueId id = Find(info.name());
      const bool has_default =
          id != kAbsent && graph_[id].source == Source::kConstant && !graph_[id].declaration;
      if (!has_default) {
        RWFUZZ_ASSIGN_OR_RETURN(id, Define(info.name(), Source::kInput));
      }
      if (info.type().value_case() == onnx::TypeProto::VALUE_NOT_SET) {
        return Invalid("input '", info.name(), "' has no type");
      }
      graph_.inputs.push_back(id);
      RWFUZZ_ASSIGN_OR_RETURN(const DeclaredType declared, Declare(id, info));
      if (has_default) {
        // Before IR 4, every initializer was listed as an input and was a constant all the same.
        if (model_.ir_version() >= 4) MakeOverridable(graph_[id]);
        continue;
      }
      if (declared.type.known()) RWFUZZ_RETURN_IF_ERROR(BindInput(id, position, declared));
      ++position;
    }
    inputs_read_ = true;
    return absl::OkStatus();
  }

  void CaptureOuterValues(const onnx::NodeProto& proto, std::vector<ValueId>& captured) {
    const auto use = [&](const std::string& name) {
      graph_.Reserve(name);
      if (const ValueId id = Find(name); id != kAbsent) captured.push_back(id);
    };
    ForEachSubgraph(proto, [&](const onnx::GraphProto& inner) {
      for (const onnx::ValueInfoProto& input : inner.input()) graph_.Reserve(input.name());
      for (const onnx::TensorProto& tensor : inner.initializer()) graph_.Reserve(tensor.name());
      for (const onnx::NodeProto& node : inner.node()) {
        std::ranges::for_each(node.input(), use);
        for (const std::string& name : node.output()) graph_.Reserve(name);
      }
      for (const onnx::ValueInfoProto& output : inner.output()) use(output.name());
    });
  }

  absl::Status ReadNode(onnx::NodeProto& proto) {
    if (!domains_.contains(IsDefaultDomain(proto.domain()) ? "" : proto.domain())) {
      return Invalid(proto.op_type(), " is in domain '", proto.domain(),
                     "', which is not imported");
    }
    Node wiring;
    for (const std::string& name : proto.input()) {
      wiring.operands.push_back({Find(name)});
      if (!name.empty() && !wiring.operands.back().present()) {
        return Invalid("a '", proto.op_type(), "' node uses '", name,
                       "', which is not defined before it");
      }
    }
    std::vector<ValueId> captured;
    CaptureOuterValues(proto, captured);
    for (const ValueId id : captured) wiring.operands.push_back({.value = id, .implicit = true});
    for (const std::string& name : proto.output()) {
      wiring.results.push_back(kAbsent);
      if (name.empty()) continue;
      RWFUZZ_ASSIGN_OR_RETURN(wiring.results.back(), Define(name, Source::kResult));
    }
    RWFUZZ_ASSIGN_OR_RETURN(Node node, DecodeNode(proto, graph_.version, definitions_));
    node.operands = std::move(wiring.operands);
    node.results = std::move(wiring.results);
    graph_.nodes.push_back(std::move(node));
    return absl::OkStatus();
  }

  absl::Status ReadNodes() {
    graph_.nodes.reserve(proto_.node_size());
    for (onnx::NodeProto& proto : *proto_.mutable_node()) {
      RWFUZZ_RETURN_IF_ERROR(ReadNode(proto));
    }
    return absl::OkStatus();
  }

  absl::StatusOr<DeclaredType> Declare(ValueId id, onnx::ValueInfoProto& info) {
    RWFUZZ_ASSIGN_OR_RETURN(DeclaredType declared, DeclaredTypeOf(info));
    Value& value = graph_[id];
    info.clear_name();
    // An input that is also an output keeps what it was declared as.
    if (!value.declaration && !(inputs_read_ && value.source == Source::kInput))
      value.declaration = std::make_shared<std::string>(info.SerializeAsString());
    if (!declared.type.known()) return declared;
    declared_.emplace_back(id, declared);
    // The verifier keeps this type if no row can infer one.
    if (value.source == Source::kResult && declared.IsStatic() && !value.opaque) {
      value.type = declared.type;
      value.opaque = true;
    }
    return declared;
  }

  absl::Status ReadOutputsAndDeclarations() {
    if (proto_.output().empty()) return Invalid("the graph has no output");
    for (onnx::ValueInfoProto& info : *proto_.mutable_output()) {
      graph_.outputs.push_back(Find(info.name()));
      if (graph_.outputs.back() == kAbsent)
        return Invalid("output '", info.name(), "' is never defined");
      RWFUZZ_RETURN_IF_ERROR(Declare(graph_.outputs.back(), info).status());
    }
    google::protobuf::RepeatedPtrField<onnx::ValueInfoProto> strays;
    for (onnx::ValueInfoProto& info : *proto_.mutable_value_info()) {
      if (const ValueId id = Find(info.name()); id != kAbsent) {
        RWFUZZ_RETURN_IF_ERROR(Declare(id, info).status());
      } else {
        graph_.Reserve(info.name());
        *strays.Add() = info;
      }
    }
    proto_.mutable_value_info()->Swap(&strays);
    return absl::OkStatus();
  }

  onnx::ModelProto& model_;
  onnx::GraphProto& proto_;
  const ReadOptions& options_;
  Metadata metadata_;
  Graph graph_;
  absl::flat_hash_map<std::string, ValueId> ids_;
  absl::flat_hash_map<std::string, const Value*> original_inputs_;
  absl::flat_hash_set<std::string> domains_;
  const Definitions definitions_{model_};
  std::vector<std::pair<ValueId, DeclaredType>> declared_;
  std::vector<ValueId> unbound_;
  int64_t decoded_ = 0;
  bool inputs_read_ = false;
};

}  // namespace

absl::StatusOr<Graph> ReadModel(absl::string_view program, const ReadOptions& options) {
  google::protobuf::Arena arena;
  onnx::ModelProto& model = *onnx::ModelProto::default_instance().New(&arena);
  RWFUZZ_RETURN_IF_ERROR(ParseModel(program, model));
  const size_t bytes_as_parsed = options.keeps_source ? model.ByteSizeLong() : 0;
  if (!options.folder.empty()) {
    RWFUZZ_RETURN_IF_ERROR(InlineExternalData(options.folder, options.real_folder, model));
  }
  Native source;
  if (options.keeps_source) {
    // A compiler takes neither text nor, from memory, a model whose weights lie in other files.
    const bool as_it_is = IsSerialized(program) && model.ByteSizeLong() == bytes_as_parsed;
    source =
        std::make_shared<std::string>(as_it_is ? std::string(program) : model.SerializeAsString());
  }
  RWFUZZ_ASSIGN_OR_RETURN(Graph graph, Reader(model, options).Read());
  graph.source = std::move(source);
  return graph;
}

}  // namespace rwfuzz::onnx_dialect
