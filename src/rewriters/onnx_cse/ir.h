// The IR that onnx-cse works on: heap nodes that are freed on removal, and vectors of users.
#pragma once

#include <array>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "base/status.h"
#include "onnx/onnx_pb.h"

namespace rwfuzz::onnx_cse {

// Bytes laid out as in libc++'s std::string, which keeps a short string inside the object, behind
// a length byte. Such bytes are never aligned; libstdc++'s always are, and would hide a bad read.
class Payload {
 public:
  Payload() = default;
  explicit Payload(absl::string_view bytes);

  const char* data() const { return long_.empty() ? &short_[1] : long_.data(); }
  size_t size() const { return long_.empty() ? short_[0] : long_.size(); }

 private:
  alignas(8) std::array<char, 24> short_{};
  std::vector<char> long_;
};

// A tensor of numbers. It has its elements in `raw` or in `typed`, as its proto had.
struct TensorValue {
  int data_type = 0;
  int width = 0;
  std::vector<int64_t> dims;
  size_t count = 0;
  Payload raw;
  std::vector<uint64_t> typed;
};

struct Attribute {
  std::string name;
  std::optional<TensorValue> tensor;
  // Any other value, as bytes. Floats keep their bits, so 0.0 and -0.0 differ.
  std::string bytes;
};

class Block;
struct Node;

struct Value {
  std::string name;
  // Hashed in place of the address, which would make coverage differ from run to run.
  size_t number = 0;
  const Block* block = nullptr;
  // The name is an output of a graph, a sub-graph or a function.
  bool pinned = false;
  std::vector<Node*> users;
};

struct Node {
  onnx::NodeProto* proto = nullptr;
  std::string domain;
  absl::InlinedVector<Value*, 4> operands;  // Null where absent.
  absl::InlinedVector<std::unique_ptr<Value>, 2> results;
  std::vector<Attribute> attributes;  // Sorted by name.
  std::list<Block> bodies;
};

// A graph, a sub-graph or a function.
class Block {
 public:
  using Nodes = std::list<Node>;

  explicit Block(Block* parent = nullptr) : parent_(parent) {}
  Block(const Block&) = delete;
  Block& operator=(const Block&) = delete;
  ~Block() = default;

  // `proto` must outlive the block.
  absl::Status Import(onnx::GraphProto& proto);
  absl::Status Import(onnx::FunctionProto& proto);
  // Writes the surviving nodes back. Without `captures`, a sub-graph keeps the old names of the
  // outer values that it reads.
  void Export(bool captures);

  Nodes& nodes() { return nodes_; }
  // Whether a sub-graph at any depth has an input or an initializer of this name, or with
  // `results` any value.
  bool IsHiddenWithin(const std::string& name, bool results) const;
  static void ReplaceAllUses(Value& from, Value& to);
  // Frees the node and its results, which must have no users.
  void Erase(Nodes::iterator node);

 private:
  std::unique_ptr<Value> Define(const std::string& name);
  Value* Find(const std::string& name) const;
  void Pin(const std::string& name) const;
  absl::Status ImportNodes(google::protobuf::RepeatedPtrField<onnx::NodeProto>& protos);

  Block* parent_;
  google::protobuf::RepeatedPtrField<onnx::NodeProto>* protos_ = nullptr;
  // Only good while importing.
  absl::flat_hash_map<absl::string_view, Value*> values_;
  std::vector<std::unique_ptr<Value>> leaves_;
  Nodes nodes_;
  // Those that have bodies. No such node is ever erased.
  std::vector<const Node*> owners_;
};

}  // namespace rwfuzz::onnx_cse
