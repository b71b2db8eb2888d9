#include "generate/node_draft.h"

#include <algorithm>

#include "graph/node_view.h"
#include "graph/structure.h"
#include "tensor/random_tensor.h"

namespace rwfuzz {

namespace {

// A new node looks no further back, so that generating a large graph takes linear time.
constexpr size_t kNodesInReach = 128;

}  // namespace

int64_t DrawDimension(const Graph& graph, Random& random) {
  if (!graph.values.empty() && random.Percent(60)) {
    const Shape& shape = random.PickFrom(graph.values).type.shape;
    const int64_t size = shape.empty() ? 0 : random.PickFrom(shape);
    if (size > 1 && size <= 8) return size;
  }
  return random.Pick({1, 1, 2, 2, 2, 3, 3, 4, 4, 6});
}

Tensor DrawConstantFor(const Graph& graph, const Type& type, Random& random) {
  const std::optional<ValueStyle> style = graph.traits->constant_style;
  return style ? DrawTensor(type, *style, random) : DrawConstant(type, random);
}

NodeDraft::NodeDraft(Graph& graph, const Scope& scope, size_t position, ValueId subject)
    : graph_(graph),
      scope_(scope),
      available_(ValuesBefore(graph, position, position - std::min(position, kNodesInReach))),
      subject_(subject) {}

void NodeDraft::Draw(const Operator& op) {
  node_.op = &op;
  op.draw(*this);
}

void NodeDraft::DrawNoOp() { node_.op = &scope_.dialect.DraftNoOp(*this); }

Node NodeDraft::Finish() && {
  while (!node_.operands.empty() && !node_.operands.back().present()) node_.operands.pop_back();
  return std::move(node_);
}

TypeSet NodeDraft::types() const {
  return node_.op != nullptr ? node_.op->types.At(graph_.version) : scope_.dialect.traits().types;
}

ValueId NodeDraft::Existing(Fits fits, int reuse_percent) {
  const auto usable = [&](ValueId id) {
    return id != kAbsent && ItemType(graph_[id].type).known() && fits(graph_[id].type);
  };
  if (usable(subject_)) return std::exchange(subject_, kAbsent);
  if (const size_t slot = node_.operands.size();
      slot < preferred_.size() && usable(preferred_[slot].value)) {
    return preferred_[slot].value;
  }
  if (!Percent(reuse_percent)) return kAbsent;
  // Recent results come up most, which makes chains. Shapes and axes would make dull operands.
  for (const int take_percent : {40, 100}) {
    const size_t start = take_percent == 100 ? random().Index(available_.size() + 1) : 0;
    for (size_t i = 0; i < available_.size(); ++i) {
      const ValueId id = available_[available_.size() - 1 - (start + i) % available_.size()];
      if (usable(id) && Percent(graph_[id].source == Source::kConstant ? 5 : take_percent))
        return id;
    }
  }
  return kAbsent;
}

ValueId NodeDraft::Constant(Tensor tensor) {
  const ValueId id = graph_.AddConstant(std::move(tensor));
  graph_[id].data.encoding = random().Index(scope_.dialect.traits().literal_encodings);
  return id;
}

ValueId NodeDraft::Fresh(const Type& type, int constant_percent) {
  return type.known() && Percent(constant_percent)
             ? Constant(DrawConstantFor(graph_, type, random()))
             : graph_.AddInput(type);
}

Type NodeDraft::Append(ValueId value) {
  node_.operands.push_back({value});
  return graph_[value].type;
}

DType NodeDraft::SomeType(TypeSet types) {
  if (const TypeSet supported = types & scope_.vocabulary.types(); !supported.empty())
    types = supported;
  if (!available_.empty() && Percent(50)) {
    const DType dtype = graph_[random().PickFrom(available_)].type.dtype;
    if (types.contains(dtype)) return dtype;
  }
  return PickType(types, random());
}

Type NodeDraft::Take(Want want) {
  const TypeSet allowed = want.types.empty() ? types() : want.types;
  const auto fits = [&](const Type& type) {
    return type.sequence == want.sequence && type.optional == want.optional &&
           (!type.sequence || type.length > 0) && allowed.contains(type.dtype) &&
           type.rank() >= want.min_rank && type.rank() <= want.max_rank &&
           (!want.nonempty || ElementCount(type.shape) > 0);
  };
  if (const ValueId id = Existing(fits, 92); id != kAbsent) return Append(id);
  const int64_t rank = std::clamp(random().Pick<int64_t>({0, 1, 1, 2, 2, 2, 3, 3, 4, 4}),
                                  want.min_rank, want.max_rank);
  Shape shape =
      SomeShape(rank, rank + (rank == 3 && want.min_rank == 3 && want.max_rank > 3 ? 1 : 0));
  while (ElementCount(shape) > kMaxGeneratedElements / 4) *std::ranges::max_element(shape) /= 2;
  if (!want.nonempty && rank > 0 && Percent(3)) shape[random().Index(rank)] = 0;
  Type type = {SomeType(allowed), shape};
  if (want.sequence) type = SequenceType(type, random().Between(1, 3));
  type.optional = want.optional;
  return Append(Fresh(type, 12));
}

Type NodeDraft::TakeFitting(Fits fits, const Type& fresh) {
  const ValueId id = Existing(fits, 92);
  return Append(id != kAbsent ? id : Fresh(fresh, 12));
}

Type NodeDraft::TakeBroadcastable(const Type& type) {
  const TypeSet allowed = type.known() ? type.dtype : types();
  const auto fits = [&](const Type& other) {
    return other.known() && allowed.contains(other.dtype) &&
           (BroadcastsTo(other.shape, type.shape) || BroadcastsTo(type.shape, other.shape));
  };
  if (const ValueId id = Existing(fits, 50); id != kAbsent) return Append(id);
  Shape shape = Narrowed(type.shape);
  if (!shape.empty() && type.shape.back() == 1 && Percent(20)) shape.back() = Dimension();
  return Append(Fresh({SomeType(allowed), shape}, 65));
}

void NodeDraft::TakeOfType(const Type& type, int reuse_percent, int constant_percent) {
  const ValueId id = Existing([&](const Type& other) { return other == type; }, reuse_percent);
  Append(id != kAbsent ? id : Fresh(type, constant_percent));
}

void NodeDraft::TakeConstant(Tensor tensor) {
  const AttributeRule* rule =
      node_.op != nullptr ? node_.op->AttributeFor(node_.operands.size(), version()) : nullptr;
  if (rule == nullptr) return static_cast<void>(Append(Constant(std::move(tensor))));
  Set(rule->name, AsAttribute(tensor, rule->kind));
  Skip();
}

void NodeDraft::Set(absl::string_view attribute, AttributeValue value) {
  node_.Set(attribute, std::move(value));
}

}  // namespace rwfuzz
