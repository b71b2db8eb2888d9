#include "rewriters/onnx_cse/ir.h"

#include <algorithm>
#include <bit>

#include "dialects/onnx/subgraphs.h"

namespace rwfuzz::onnx_cse {
namespace {

using onnx::TensorProto;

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
  if (proto.has_ref_attr_name()) return proto.SerializeAsString();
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
  attributes.reserve(node.attribute_size());
  for (const onnx::AttributeProto& proto : node.attribute()) {
    if (proto.has_g()) continue;
    Attribute attribute = {.name = proto.name()};
    if (proto.has_t()) attribute.tensor = ImportTensor(proto.t());
    if (!attribute.tensor) attribute.bytes = static_cast<char>(proto.type()) + ValueBytes(proto);
    attributes.push_back(std::move(attribute));
  }
  std::ranges::sort(attributes, {}, &Attribute::name);
  return attributes;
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

std::unique_ptr<Value> Block::Define(const std::string& name) {
  size_t number = 1;
  for (const Block* block = this; block != nullptr; block = block->parent_)
    number += block->values_.size();
  auto value = std::make_unique<Value>(Value{name, number, this});
  values_[name] = value.get();
  return value;
}

Value* Block::Find(const std::string& name) const {
  if (const auto found = values_.find(name); found != values_.end()) return found->second;
  return parent_ != nullptr ? parent_->Find(name) : nullptr;
}

void Block::Pin(const std::string& name) const {
  if (Value* value = Find(name)) value->pinned = true;
}

absl::Status Block::ImportNodes(google::protobuf::RepeatedPtrField<onnx::NodeProto>& protos) {
  protos_ = &protos;
  for (onnx::NodeProto& proto : protos) {
    Node& node = nodes_.emplace_back();
    node.proto = &proto;
    node.domain = onnx_dialect::DomainOf(proto.domain());
    node.attributes = ImportAttributes(proto);
    for (const std::string& name : proto.input()) {
      Value* operand = node.operands.emplace_back(name.empty() ? nullptr : Find(name));
      if (!name.empty() && operand == nullptr) return Invalid("'", name, "' is not defined");
      if (operand != nullptr) operand->users.push_back(&node);
    }
    for (onnx::AttributeProto& attribute : *proto.mutable_attribute()) {
      if (attribute.has_g())
        RWFUZZ_RETURN_IF_ERROR(node.bodies.emplace_back(this).Import(*attribute.mutable_g()));
      for (onnx::GraphProto& graph : *attribute.mutable_graphs())
        RWFUZZ_RETURN_IF_ERROR(node.bodies.emplace_back(this).Import(graph));
    }
    if (!node.bodies.empty()) owners_.push_back(&node);
    for (const std::string& name : proto.output())
      node.results.push_back(name.empty() ? nullptr : Define(name));
  }
  return absl::OkStatus();
}

absl::Status Block::Import(onnx::GraphProto& proto) {
  leaves_.reserve(proto.input_size() + proto.initializer_size());
  values_.reserve(leaves_.capacity() + proto.node_size());
  for (const auto& input : proto.input()) leaves_.push_back(Define(input.name()));
  for (const auto& tensor : proto.initializer()) leaves_.push_back(Define(tensor.name()));
  for (const auto& sparse : proto.sparse_initializer())
    leaves_.push_back(Define(sparse.values().name()));
  RWFUZZ_RETURN_IF_ERROR(ImportNodes(*proto.mutable_node()));
  for (const auto& output : proto.output()) Pin(output.name());
  return absl::OkStatus();
}

absl::Status Block::Import(onnx::FunctionProto& proto) {
  for (const std::string& input : proto.input()) leaves_.push_back(Define(input));
  RWFUZZ_RETURN_IF_ERROR(ImportNodes(*proto.mutable_node()));
  for (const std::string& output : proto.output()) Pin(output);
  return absl::OkStatus();
}

bool Block::IsHiddenWithin(const std::string& name, bool results) const {
  const auto has_name = [&](const std::unique_ptr<Value>& value) {
    return value && value->name == name;
  };
  const auto defines = [&](const Node& node) {
    return results && std::ranges::any_of(node.results, has_name);
  };
  const auto hides = [&](const Block& body) {
    return std::ranges::any_of(body.leaves_, has_name) ||
           std::ranges::any_of(body.nodes_, defines) || body.IsHiddenWithin(name, results);
  };
  return std::ranges::any_of(
      owners_, [&](const Node* owner) { return std::ranges::any_of(owner->bodies, hides); });
}

void Block::Export(bool captures) {
  for (Node& node : nodes_) {
    for (Block& body : node.bodies) body.Export(captures);
    for (int i = 0; i < std::ssize(node.operands); ++i) {
      const Value* operand = node.operands[i];
      if (operand != nullptr && (captures || operand->block == this))
        node.proto->set_input(i, operand->name);
    }
    for (int i = 0; i < std::ssize(node.results); ++i) {
      if (node.results[i]) node.proto->set_output(i, node.results[i]->name);
    }
  }
  auto survivor = nodes_.begin();
  Filter(*protos_, [&](const onnx::NodeProto& node) {
    const bool survives = survivor != nodes_.end() && survivor->proto == &node;
    if (survives) ++survivor;
    return survives;
  });
}

void Block::ReplaceAllUses(Value& from, Value& to) {
  for (Node* user : std::exchange(from.users, {})) {
    *std::ranges::find(user->operands, &from) = &to;
    to.users.push_back(user);
  }
}

void Block::Erase(Nodes::iterator node) {
  for (Value* operand : node->operands) {
    if (operand != nullptr) operand->users.erase(std::ranges::find(operand->users, &*node));
  }
  nodes_.erase(node);
}

}  // namespace rwfuzz::onnx_cse
