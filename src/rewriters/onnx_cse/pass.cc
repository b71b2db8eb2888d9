#include "rewriters/onnx_cse/pass.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/hash.h"
#include "dialects/onnx/arena.h"
#include "rewriters/onnx_cse/ir.h"

namespace rwfuzz::onnx_cse {
namespace {

class Eliminator {
 public:
  // `outer` has numbered the nodes before the block's owner.
  Eliminator(Block& block, RewriteContext& context, Eliminator* outer = nullptr)
      : block_(block), context_(context), outer_(outer) {}

  void Run() {
    classes_.reserve(block_.nodes().size());
    std::vector<Block::Nodes::iterator> redundant;
    for (auto node = block_.nodes().begin(); node != block_.nodes().end(); ++node) {
      for (Block& body : node->bodies) Eliminator(body, context_, this).Run();
      if (IsPure(*node) && Number(*node)) redundant.push_back(node);
    }
    for (const auto node : redundant) block_.Erase(node);
  }

 private:
  // Nodes of one block that compute the same values.
  using Class = absl::InlinedVector<Node*, 2>;

  bool Refuse(absl::string_view guard) {
    context_.Note(guard);
    return false;
  }

  bool IsPure(const Node& node) {
    // A sub-graph, a function or a custom operator may hide anything.
    if (!node.bodies.empty() || (!node.domain.empty() && node.domain != "ai.onnx.ml"))
      return Refuse(kRefusedUnknown);
    const std::string& op = node.proto->op_type();
    const bool random = op.starts_with("Random") || op == "Multinomial" || op == "Bernoulli" ||
                        (op.ends_with("Dropout") && node.operands.size() > 2);
    if (random && !context_.Has(kMergeRandom)) return Refuse(kRefusedRandom);
    return true;
  }

  template <typename Word>
  uint64_t LoadScalar(const char* bytes) const {
    if (context_.Has(kMisalignedRead)) return *reinterpret_cast<const Word*>(bytes);
    Word word;
    std::memcpy(&word, bytes, sizeof word);
    return word;
  }

  uint64_t ScalarBits(const TensorValue& tensor) const {
    switch (tensor.width) {
      case 1:
        return LoadScalar<uint8_t>(tensor.raw.data());
      case 2:
        return LoadScalar<uint16_t>(tensor.raw.data());
      case 4:
        return LoadScalar<uint32_t>(tensor.raw.data());
      default:
        return LoadScalar<uint64_t>(tensor.raw.data());
    }
  }

  // Bits, not numbers: 0.0 and -0.0 differ, and a NaN equals itself.
  uint64_t ElementBits(const TensorValue& tensor, size_t index) const {
    uint64_t bits = 0;
    if (!tensor.typed.empty()) {
      bits = tensor.typed[index];
    } else if (tensor.count == 1) {
      bits = ScalarBits(tensor);
    } else {
      std::memcpy(&bits, tensor.raw.data() + index * tensor.width, tensor.width);
    }
    if (context_.Has(kSignedZero) && tensor.count == 1 &&
        tensor.data_type == onnx::TensorProto::FLOAT)
      return std::bit_cast<float>(static_cast<uint32_t>(bits)) == 0 ? 0 : StableHash(bits);
    return tensor.data_type == onnx::TensorProto::BOOL ? std::min<uint64_t>(bits, 1) : bits;
  }

  bool SameTensor(const TensorValue& a, const TensorValue& b) const {
    if (a.data_type != b.data_type || a.dims != b.dims || a.count != b.count) return false;
    for (size_t i = 0; i < a.count; ++i) {
      if (ElementBits(a, i) != ElementBits(b, i)) return false;
    }
    return true;
  }

  bool SameAttribute(const Attribute& a, const Attribute& b) const {
    if (a.name != b.name || a.tensor.has_value() != b.tensor.has_value()) return false;
    if (a.tensor && b.tensor) return SameTensor(*a.tensor, *b.tensor);
    return context_.Has(kIgnoreAttribute) || a.bytes == b.bytes;
  }

  // Nodes without operands would all collide, so tensors and their other attributes count too.
  uint64_t Hash(const Node& node) const {
    Hasher hasher;
    hasher.Add(node.proto->op_type()).Add(node.domain);
    for (const Value* operand : node.operands) hasher.Add(operand != nullptr ? operand->number : 0);
    for (const Attribute& attribute : node.attributes) {
      if (node.operands.empty() && !context_.Has(kIgnoreAttribute)) hasher.Add(attribute.bytes);
      for (size_t i = 0; attribute.tensor && i < attribute.tensor->count; ++i) {
        hasher.Add(ElementBits(*attribute.tensor, i));
      }
    }
    return hasher.value();
  }

  bool Equivalent(const Node& a, const Node& b) {
    if (a.proto->op_type() != b.proto->op_type() || a.domain != b.domain ||
        a.operands != b.operands)
      return false;
    if (!std::ranges::equal(a.attributes, b.attributes,
                            [this](const auto& x, const auto& y) { return SameAttribute(x, y); })) {
      return Refuse(kRefusedAttributes);
    }
    // Split divides its input by the number of results, and an absent result cannot be shared.
    const auto present = [](const std::unique_ptr<Value>& result) { return result != nullptr; };
    if (!context_.Has(kIgnoreOutputCount) &&
        !std::ranges::equal(a.results, b.results, {}, present, present)) {
      return Refuse(kRefusedResults);
    }
    return true;
  }

  static void ForEachResultPair(Node& a, Node& b, absl::FunctionRef<void(Value&, Value&)> visit) {
    for (size_t i = 0; i < std::min(a.results.size(), b.results.size()); ++i) {
      if (a.results[i] && b.results[i]) visit(*a.results[i], *b.results[i]);
    }
  }

  // Hands the pinned names of `duplicate` to `survivor`, unless one value would need two names.
  bool TakeOverNames(Node& survivor, Node& duplicate) {
    bool conflict = false;
    ForEachResultPair(survivor, duplicate, [&](Value& kept, Value& gone) {
      conflict |= gone.pinned && (kept.pinned || block_.IsHiddenWithin(gone.name, true));
    });
    if (conflict) return Refuse(kRefusedPinned);
    ForEachResultPair(survivor, duplicate, [&](Value& kept, Value& gone) {
      if (!gone.pinned) return;
      kept.name = gone.name;
      kept.pinned = true;
      context_.Note(kRenamed);
    });
    return true;
  }

  // A sub-graph's own value of that name would take the place of the survivor's.
  bool IsInSight(const Node& survivor) {
    const bool hidden =
        !context_.Has(kShadowedName) &&
        std::ranges::any_of(survivor.results, [](const std::unique_ptr<Value>& result) {
          return result && result->block->IsHiddenWithin(result->name, false);
        });
    return !hidden || Refuse(kRefusedShadowed);
  }

  Class* ClassOf(const Node& node, uint64_t hash) {
    const auto bucket = classes_.find(hash);
    if (bucket == classes_.end()) return nullptr;
    const auto found = std::ranges::find_if(
        bucket->second, [&](const Class& members) { return Equivalent(*members.front(), node); });
    return found != bucket->second.end() ? &*found : nullptr;
  }

  // The first equal node that is in sight, in the outermost block that has one.
  Node* Survivor(const Node& node, uint64_t hash) {
    if (Node* outermost = outer_ != nullptr ? outer_->Survivor(node, hash) : nullptr)
      return outermost;
    const Class* members = ClassOf(node, hash);
    if (members == nullptr) return nullptr;
    const auto found =
        std::ranges::find_if(*members, [&](const Node* member) { return IsInSight(*member); });
    return found != members->end() ? *found : nullptr;
  }

  // Returns whether the node is now redundant.
  bool Number(Node& node) {
    const uint64_t hash = Hash(node);
    Node* survivor = Survivor(node, hash);
    Class* members = ClassOf(node, hash);
    if (survivor != nullptr) {
      ForEachResultPair(node, *survivor, Block::ReplaceAllUses);
      // A sub-graph's output must be a value of its own.
      const bool pinned = std::ranges::any_of(
          node.results,
          [](const std::unique_ptr<Value>& result) { return result && result->pinned; });
      const auto takes_over = [&](Node* member) {
        return IsInSight(*member) && TakeOverNames(*member, node);
      };
      if (!pinned || (members != nullptr && std::ranges::any_of(*members, takes_over))) {
        context_.Note(members != nullptr ? kMerged : kMergedAcross);
        return true;
      }
    }
    (members != nullptr ? *members : classes_[hash].emplace_back()).push_back(&node);
    return false;
  }

  Block& block_;
  RewriteContext& context_;
  Eliminator* outer_;
  absl::flat_hash_map<uint64_t, absl::InlinedVector<Class, 1>> classes_;
};

}  // namespace

absl::StatusOr<std::string> Rewrite(absl::string_view program, RewriteContext& context) {
  google::protobuf::Arena arena(onnx_dialect::ModelArena());
  onnx::ModelProto& model = *onnx::ModelProto::default_instance().New(&arena);
  if (!model.ParseFromArray(program.data(), static_cast<int>(program.size())))
    return Invalid("not a model");
  const auto rewrite = [&](auto& proto) -> absl::Status {
    Block block;
    RWFUZZ_RETURN_IF_ERROR(block.Import(proto));
    Eliminator(block, context).Run();
    block.Export(!context.Has(kStaleCapture));
    return absl::OkStatus();
  };
  RWFUZZ_RETURN_IF_ERROR(rewrite(*model.mutable_graph()));
  for (onnx::FunctionProto& function : *model.mutable_functions())
    RWFUZZ_RETURN_IF_ERROR(rewrite(function));
  return model.SerializeAsString();
}

}  // namespace rwfuzz::onnx_cse
