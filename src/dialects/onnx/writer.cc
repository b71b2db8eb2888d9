#include "dialects/onnx/writer.h"

#include "dialects/onnx/function_writer.h"
#include "dialects/onnx/metadata.h"
#include "dialects/onnx/newer_fields.h"
#include "dialects/onnx/tensor_proto.h"
#include "dialects/onnx/value_proto.h"
#include "graph/structure.h"

namespace rwfuzz::onnx_dialect {
namespace {

// The oldest that carries the opset, so that old runtimes take the model.
int IrVersionFor(int opset) {
  if (opset >= 21) return opset >= 23 ? std::min(opset - 12, 13) : 10;
  if (opset >= 19) return 9;
  return opset >= 15 ? 8 : 7;
}

void WriteHeader(const Graph& graph, onnx::ModelProto& model) {
  if (graph.surroundings) {
    model.MergeFromString(graph.surroundings->bytes);
  } else {
    model.set_ir_version(IrVersionFor(graph.version));
    model.mutable_graph()->set_name("g");
    model.add_opset_import()->set_domain("");
  }
  for (onnx::OperatorSetIdProto& opset : *model.mutable_opset_import()) {
    if (!IsDefaultDomain(opset.domain()) || opset.version() == graph.version) continue;
    opset.set_version(graph.version);
    model.set_ir_version(std::max<int64_t>(model.ir_version(), IrVersionFor(graph.version)));
  }
}

// Before IR 4, every initializer was listed as an input, and none could be overridden.
void SettleIrVersion(const Graph& graph, onnx::ModelProto& model) {
  if (model.ir_version() >= 4) return;
  const auto listed_constants = std::ranges::count_if(graph.inputs, [&](ValueId id) {
    return graph[id].source == Source::kConstant && !graph[id].overridable;
  });
  if (listed_constants == std::ranges::count(graph.values, Source::kConstant, &Value::source))
    return;
  model.set_ir_version(4);
  // Nor did a model before IR 3 name its opset.
  if (model.opset_import().empty()) model.add_opset_import()->set_version(graph.version);
}

void Declare(const Value& value, bool dynamic, onnx::ValueInfoProto& info) {
  info.set_name(value.name);
  if (value.declaration) {
    info.MergeFromString(*value.declaration);
    return;
  }
  // Only a runtime that infers types itself is ever asked for such a value.
  if (!value.type.described()) return;
  Type type = value.type;
  const bool is_input = value.source == Source::kInput;
  if ((is_input && value.declared == Declared::kWithoutShape) ||
      (!is_input && type.sequence && type.length == 0))
    type.sizes = Sizes::kUnranked;
  EncodeType(type, value.symbols, dynamic, *info.mutable_type());
}

// Only the model's own inputs and outputs need their types.
void DeclareWithin(const Value& value, bool dynamic, onnx::ValueInfoProto& info) {
  Declare(value, dynamic, info);
  if (value.declaration) return;
  if (value.declared == Declared::kWithoutType) info.clear_type();
  if (value.declared == Declared::kWithoutShape && info.type().has_tensor_type())
    info.mutable_type()->mutable_tensor_type()->clear_shape();
}

// An attribute that a function never gets has no place outside it, or beside a value.
void DropStaleReferences(const Node& node, int version, bool in_function, onnx::NodeProto& proto) {
  for (int i = proto.attribute_size(); node.op != nullptr && i-- > 0;) {
    const onnx::AttributeProto& attribute = proto.attribute(i);
    if (!attribute.has_ref_attr_name()) continue;
    const bool exists =
        node.op->is_call() || node.op->FindAttribute(attribute.name(), version) != nullptr;
    if (!in_function || !exists || node.Find(attribute.name()) != nullptr)
      proto.mutable_attribute()->DeleteSubrange(i, 1);
  }
}

class Writer {
 public:
  Writer(const Graph& graph, onnx::ModelProto& model)
      : graph_(graph),
        model_(model),
        nesting_(graph),
        dynamic_(DynamicValues(graph)),
        listed_(graph.values.size()),
        imported_(OpsetsOf(model.opset_import())) {
    const std::vector<int> homes = nesting_.Homes(graph);
    residents_.resize(nesting_.regions().size() + 1);
    // In the order in which a reader meets them.
    const auto settle = [&](ValueId id) { residents_[homes[id] + 1].push_back(id); };
    std::vector<int> uses = UseCounts(graph);
    for (const ValueId id : graph.inputs) ++uses[id];
    for (const ValueId id : graph.outputs) ++uses[id];
    // A body's initializer that nothing reads has no body left, and outside its name may be taken.
    const auto is_stranded = [&](ValueId id) {
      return graph[id].local && homes[id] == kNoRegion && uses[id] == 0 &&
             std::ranges::count(graph.values, graph[id].name, &Value::name) > 1;
    };
    for (ValueId id = 0; id < graph.value_count(); ++id) {
      if (graph[id].source != Source::kResult && !is_stranded(id)) settle(id);
    }
    for (const Node& node : graph.nodes) ForEachResult(node, settle);
  }

  void Write() {
    onnx::GraphProto& proto = *model_.mutable_graph();
    WriteNodes(0, graph_.nodes.size(), nullptr, *proto.mutable_node());
    SettleIrVersion(graph_, model_);
    ImportWhatIsUsed();
    for (const ValueId id : graph_.inputs) {
      const Value& input = graph_[id];
      if (input.source == Source::kConstant && !input.overridable && model_.ir_version() >= 4)
        continue;
      Declare(input, false, *proto.add_input());
      listed_[id] = true;
    }
    for (const ValueId id : graph_.outputs) {
      Declare(graph_[id], dynamic_[id] && graph_[id].source == Source::kResult,
              *proto.add_output());
      listed_[id] = true;
    }
    WriteValues(kNoRegion, proto);
  }

 private:
  void ImportWhatIsUsed() {
    Opsets used;
    if (std::ranges::any_of(model_.graph().node(), IsDefaultDomain, &onnx::NodeProto::domain))
      used[""] = graph_.version;
    AddDomains(model_.graph().node(), used);
    for (const onnx::FunctionProto& function : model_.functions()) {
      AddDomains(function.node(), used);
      // Functions came with IR 8, and their defaults with IR 9.
      const int64_t needed = EntriesOf(kFunctionDefaults, function).empty() ? 8 : 9;
      model_.set_ir_version(std::max(model_.ir_version(), needed));
    }
    const Opsets listed = OpsetsOf(model_.opset_import());
    for (const auto& [domain, version] : used) {
      if (listed.contains(domain) || model_.ir_version() < 3) continue;
      onnx::OperatorSetIdProto& opset = *model_.add_opset_import();
      opset.set_domain(domain);
      opset.set_version(version);
    }
    // A node elsewhere may have asked for a later version than a function's own.
    const Opsets all = OpsetsOf(model_.opset_import());
    for (onnx::FunctionProto& function : *model_.mutable_functions()) {
      for (onnx::OperatorSetIdProto& opset : *function.mutable_opset_import()) {
        if (!listed.contains(opset.domain()) && !IsDefaultDomain(opset.domain()) &&
            all.contains(opset.domain()))
          opset.set_version(all.at(opset.domain()));
      }
    }
  }

  void WriteValues(int region, onnx::GraphProto& proto) {
    for (const ValueId id : residents_[region + 1]) {
      const Value& value = graph_[id];
      const bool wants_info =
          value.declared == Declared::kInFull || value.declared == Declared::kWithoutShape;
      if (!listed_[id] && (value.declaration || (wants_info && value.type.described())))
        DeclareWithin(value, dynamic_[id], *proto.add_value_info());
      if (value.source != Source::kConstant || value.data.encoding == kSparse) continue;
      onnx::TensorProto& initializer = *proto.add_initializer();
      EncodeTensor(value.data, initializer);
      initializer.set_name(value.name);
    }
  }

  void WriteBody(const Region& region, absl::string_view name, FunctionWriter* function,
                 onnx::AttributeProto& attribute) {
    attribute.set_name(std::string(name));
    attribute.set_type(onnx::AttributeProto::GRAPH);
    onnx::GraphProto& body = *attribute.mutable_g();
    if (const Native& rest = graph_.nodes[region.open].native) body.MergeFromString(*rest);
    if (!body.has_name()) body.set_name(attribute.name());
    WriteNodes(region.open + 1, region.close, function, *body.mutable_node());
    const auto list = [&](ValueId id, onnx::ValueInfoProto& info) {
      // A function is written for any shapes that it may be called with.
      DeclareWithin(graph_[id], dynamic_[id] || function != nullptr, info);
      listed_[id] = true;
    };
    for (const ValueId id : ArgumentsOf(graph_, region)) list(id, *body.add_input());
    for (const Operand& yield : YieldsOf(graph_, region)) list(yield.value, *body.add_output());
    WriteValues(nesting_.Around(region.open), body);
  }

  void WriteRegions(size_t owner, FunctionWriter* function, onnx::NodeProto& proto) {
    const Control& control = *graph_.nodes[owner].control();
    for (size_t place = 0; place < control.regions.size(); ++place) {
      const Region& region = nesting_.Owned(graph_, owner, place);
      if (control.flow != Flow::kCall) {
        WriteBody(region, control.regions[place], function, *proto.add_attribute());
        continue;
      }
      FunctionWriter callee(graph_, region);
      WriteNodes(region.open + 1, region.close, &callee, callee.nodes());
      std::move(callee).Finish(imported_, model_, proto);
    }
  }

  void WriteNodes(size_t first, size_t end, FunctionWriter* function,
                  google::protobuf::RepeatedPtrField<onnx::NodeProto>& protos) {
    for (size_t index = first; index < end; ++index) {
      if (graph_.nodes[index].opens_region()) index = nesting_[nesting_.Around(index)].owner;
      const Node& node = graph_.nodes[index];
      onnx::NodeProto& proto = *protos.Add();
      EncodeNode(node, proto);
      if (node.native)
        DropStaleReferences(node, graph_.VersionOf(node), function != nullptr, proto);
      for (const Operand& operand : node.operands) {
        if (operand.implicit) continue;
        proto.add_input(operand.present()     ? graph_[operand.value].name
                        : function != nullptr ? function->NameOfAbsent(operand)
                                              : "");
      }
      for (const ValueId result : node.results)
        proto.add_output(result != kAbsent ? graph_[result].name : "");
      if (node.control() != nullptr) WriteRegions(index, function, proto);
      if (function == nullptr) continue;
      function->Refer(node, proto);
      // Calls that give other attributes then still share the function.
      std::sort(proto.mutable_attribute()->pointer_begin(),
                proto.mutable_attribute()->pointer_end(),
                [](const onnx::AttributeProto* a, const onnx::AttributeProto* b) {
                  return a->name() < b->name();
                });
    }
  }

  const Graph& graph_;
  onnx::ModelProto& model_;
  const Nesting nesting_;
  const std::vector<bool> dynamic_;
  std::vector<bool> listed_;
  const Opsets imported_;
  // The values of the graph itself, and then those of each region.
  std::vector<std::vector<ValueId>> residents_;
};

}  // namespace

void WriteModel(const Graph& graph, StoredInputs stored, onnx::ModelProto& model) {
  WriteHeader(graph, model);
  Writer(graph, model).Write();
  AddMetadata(graph, stored, model);
}

}  // namespace rwfuzz::onnx_dialect
