#include "rewriters/onnx_cse/ir.h"

#include <algorithm>
#include <bit>
#include <unordered_map>

#include "dialects/onnx/subgraphs.h"

namespace rwfuzz::onnx_cse {
namespace {

using onnx::TensorProto;
using ValuesByName = std::unordered_map<std::string, Value*>;

// Zero for a type that is not one number in whole bytes.
int WidthOf(int data_type) {
  switch (data_type) {
    case TensorProto::BOOL:
    case TensorProto::INT8:
    case TensorProto::UINT8:
      return 1;
    case TensorProto::INT16:
    case TensorProto::UINT16:
    case TensorProto::FLOAT16:
    case TensorProto::BFLOAT16:
      return 2;
    case TensorProto::INT32:
    case TensorProto::UINT32:
    case TensorProto::FLOAT:
      return 4;
    case TensorProto::INT64:
    case TensorProto::UINT64:
    case TensorProto::DOUBLE:
      return 8;
    default:
      return 0;
  }
}

std::optional<TensorValue> ImportTensor(const TensorProto& proto) {
  const int width = WidthOf(proto.data_type());
  if (width == 0 || proto.data_location() == TensorProto::EXTERNAL || proto.has_segment())
    return std::nullopt;
  TensorValue tensor = {.data_type = proto.data_type(),
                        .width = width,
                        .dims = {proto.dims().begin(), proto.dims().end()},
                        .raw = Payload(proto.raw_data())};
  const uint64_t mask = ~uint64_t{0} >> (64 - 8 * width);
  for (const float number : proto.float_data())
    tensor.typed.push_back(std::bit_cast<uint32_t>(number));
  for (const double number : proto.double_data())
    tensor.typed.push_back(std::bit_cast<uint64_t>(number));
  for (const int32_t number : proto.int32_data()) tensor.typed.push_back(number & mask);
  tensor.typed.insert(tensor.typed.end(), proto.int64_data().begin(), proto.int64_data().end());
  tensor.typed.insert(tensor.typed.end(), proto.uint64_data().begin(), proto.uint64_data().end());
  tensor.count = tensor.typed.empty() ? tensor.raw.size() / width : tensor.typed.size();
  return tensor;
}

template <typename Numbers>
std::string BytesOf(const Numbers& numbers) {
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(numbers[0])};
}

std::string ValueBytes(const onnx::AttributeProto& proto) {
  switch (proto.type()) {
    case onnx::AttributeProto::INT:
      return BytesOf(std::array{proto.i()});
    case onnx::AttributeProto::FLOAT:
      return BytesOf(std::array{proto.f()});
    case onnx::AttributeProto::STRING:
      return proto.s();
    case onnx::AttributeProto::INTS:
      return BytesOf(proto.ints());
    case onnx::AttributeProto::FLOATS:
      return BytesOf(proto.floats());
    default:
      return proto.SerializeAsString();
  }
}

std::vector<Attribute> ImportAttributes(const onnx::NodeProto& node) {
  std::vector<Attribute> attributes;
  for (const onnx::AttributeProto& proto : node.attribute()) {
    Attribute attribute = {.name = proto.name()};
    if (proto.type() == onnx::AttributeProto::TENSOR) attribute.tensor = ImportTensor(proto.t());
    if (!attribute.tensor) attribute.bytes = static_cast<char>(proto.type()) + ValueBytes(proto);
    attributes.push_back(std::move(attribute));
  }
  std::ranges::sort(attributes, {}, &Attribute::name);
  return attributes;
}

void Pin(const ValuesByName& values, const std::string& name) {
  if (const auto found = values.find(name); found != values.end()) found->second->pinned = true;
}

absl::Status ImportNode(onnx::NodeProto& proto, ValuesByName& values, Node& node) {
  node.proto = &proto;
  node.domain = onnx_dialect::IsDefaultDomain(proto.domain()) ? "" : proto.domain();
  node.attributes = ImportAttributes(proto);
  for (const std::string& name : proto.input()) {
    if (!name.empty() && !values.contains(name)) return Invalid("'", name, "' is not defined");
    node.operands.push_back(name.empty() ? nullptr : values[name]);
    if (!name.empty()) node.operands.back()->users.push_back(&node);
  }
  onnx_dialect::ForEachSubgraph(proto, [&](const onnx::GraphProto& inner) {
    node.has_subgraph = true;
    for (const onnx::NodeProto& user : inner.node()) {
      for (const std::string& name : user.input()) Pin(values, name);
    }
    for (const onnx::ValueInfoProto& output : inner.output()) Pin(values, output.name());
  });
  for (const std::string& name : proto.output()) {
    node.results.push_back(name.empty() ? nullptr
                                        : std::make_unique<Value>(Value{name, values.size() + 1}));
    if (!name.empty()) values[name] = node.results.back().get();
  }
  return absl::OkStatus();
}

// Keeps the elements that `keep` accepts, in order, without copying them.
template <typename Message, typename Keep>
void Filter(google::protobuf::RepeatedPtrField<Message>& field, Keep keep) {
  int kept = 0;
  for (int i = 0; i < field.size(); ++i) {
    if (keep(field[i])) field.SwapElements(i, kept++);
  }
  field.DeleteSubrange(kept, field.size() - kept);
}

}  // namespace

Payload::Payload(absl::string_view bytes) {
  if (bytes.size() + 2 > short_.size()) {
    long_.assign(bytes.begin(), bytes.end());
    return;
  }
  short_[0] = static_cast<char>(bytes.size());
  std::ranges::copy(bytes, &short_[1]);
}

absl::StatusOr<Function> Function::Import(onnx::GraphProto& proto) {
  Function function(proto);
  ValuesByName values;
  const auto add_leaf = [&](const std::string& name) {
    values[name] =
        function.leaves_.emplace_back(std::make_unique<Value>(Value{name, values.size() + 1}))
            .get();
  };
  for (const auto& input : proto.input()) add_leaf(input.name());
  for (const auto& tensor : proto.initializer()) add_leaf(tensor.name());
  for (const auto& sparse : proto.sparse_initializer()) add_leaf(sparse.values().name());
  for (onnx::NodeProto& node : *proto.mutable_node()) {
    RWFUZZ_RETURN_IF_ERROR(ImportNode(node, values, function.nodes_.emplace_back()));
  }
  for (const auto& output : proto.output()) Pin(values, output.name());
  return function;
}

void Function::Export() {
  for (const Node& node : nodes_) {
    for (int i = 0; i < std::ssize(node.operands); ++i) {
      if (node.operands[i] != nullptr) node.proto->set_input(i, node.operands[i]->name);
    }
    for (int i = 0; i < std::ssize(node.results); ++i) {
      if (node.results[i]) node.proto->set_output(i, node.results[i]->name);
    }
  }
  auto survivor = nodes_.begin();
  Filter(*proto_->mutable_node(), [&](const onnx::NodeProto& node) {
    const bool survives = survivor != nodes_.end() && survivor->proto == &node;
    if (survives) ++survivor;
    return survives;
  });
}

void Function::ReplaceAllUses(Value& from, Value& to) {
  for (Node* user : std::exchange(from.users, {})) {
    *std::ranges::find(user->operands, &from) = &to;
    to.users.push_back(user);
  }
}

void Function::Erase(Nodes::iterator node) {
  for (Value* operand : node->operands) {
    if (operand != nullptr) operand->users.erase(std::ranges::find(operand->users, &*node));
  }
  nodes_.erase(node);
}

}  // namespace rwfuzz::onnx_cse
