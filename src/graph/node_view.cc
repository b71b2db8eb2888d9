#include "graph/node_view.h"

#include "tensor/strings.h"

namespace rwfuzz {

const Attribute* NodeView::InPlaceOf(size_t operand) const {
  const AttributeRule* rule = op().AttributeFor(operand, version());
  return rule != nullptr ? node_.Find(rule->name) : nullptr;
}

bool NodeView::HandsOn(size_t region, size_t argument, size_t yield) const {
  const Region& owned = Owned(region);
  ValueId value = YieldsOf(graph_, owned)[yield].value;
  for (size_t index = owned.close; index-- > owned.open;) {
    const Node& node = graph_.nodes[index];
    if (node.op != nullptr && node.op->role == Role::kIdentity && node.results[0] == value)
      value = node.operands[0].value;
  }
  return value == ArgumentsOf(graph_, owned)[argument];
}

absl::StatusOr<Ints> NodeView::KnownList(size_t operand, Ints if_absent) const {
  if (!has(operand)) {
    const Attribute* attribute = InPlaceOf(operand);
    if (attribute == nullptr) return if_absent;
    const auto* list = std::get_if<Ints>(&attribute->value);
    return list != nullptr ? *list : Ints{std::get<int64_t>(attribute->value)};
  }
  if (rank(operand) != 1) {
    return Invalid("operand ", operand, " must be a vector, not ", ToString(type(operand)));
  }
  if (shape(operand)[0] == 0) return Ints{};
  const Tensor* tensor = Known(operand);
  if (tensor == nullptr || !tensor->exact()) return Undetermined();
  return tensor->ToInts();
}

AttributeValue AsAttribute(const Tensor& operand, AttributeKind kind) {
  if (kind == AttributeKind::kInts) return operand.ToInts();
  if (kind == AttributeKind::kInt) return operand.size() > 0 ? operand[0].integer() : 0;
  if (kind == AttributeKind::kText) return std::string(TextOf(operand[0]));
  if (kind == AttributeKind::kTexts) {
    std::vector<std::string> texts;
    for (const Element& element : operand) texts.emplace_back(TextOf(element));
    return texts;
  }
  std::vector<double> numbers(operand.size());
  for (int64_t i = 0; i < operand.size(); ++i) numbers[i] = RoundTo(DType::kF32, operand.Number(i));
  if (kind == AttributeKind::kReals) return numbers;
  return numbers.empty() ? 0 : numbers.front();
}

Tensor TensorOf(const AttributeValue& value) {
  if (const auto* literal = std::get_if<Literal>(&value)) return *literal->tensor;
  if (const auto* list = std::get_if<Ints>(&value)) return Tensor::List(*list);
  if (const auto* real = std::get_if<double>(&value)) return Tensor::Scalar(DType::kF32, *real);
  if (const auto* text = std::get_if<std::string>(&value))
    return Tensor({DType::kString, {}}, TextElement(*text));
  if (const auto* reals = std::get_if<std::vector<double>>(&value))
    return Tensor::Tabulated({DType::kF32, {std::ssize(*reals)}},
                             [&](int64_t i) { return Element::Real((*reals)[i]); });
  if (const auto* texts = std::get_if<std::vector<std::string>>(&value))
    return Tensor::Tabulated({DType::kString, {std::ssize(*texts)}},
                             [&](int64_t i) { return TextElement((*texts)[i]); });
  return Tensor({DType::kI64, {}}, Element::Integer(std::get<int64_t>(value)));
}

double CostOf(const NodeView& view, absl::Span<const Type> results) {
  // A kernel may hold a copy of its operand, at 24 bytes an element.
  constexpr int64_t kMaxOperandElements = int64_t{1} << 24;
  const Operator& op = view.op();
  double elements = 0;
  for (const Type& type : results) {
    if (!type.known()) continue;
    if (ElementCount(type.shape) > kMaxEvaluatedElements) return INFINITY;
    elements += static_cast<double>(ElementCount(type.shape));
  }
  if (op.role == Role::kShapeOnly) return elements;
  double read = 0;
  for (size_t i = op.role == Role::kLookup ? 1 : 0; i < view.operand_count(); ++i) {
    const int64_t count = view.has(i) ? ElementCount(view.shape(i)) : 0;
    if (count > kMaxOperandElements) return INFINITY;
    read = std::max(read, static_cast<double>(count));
  }
  const auto work = op.work_per_element;
  return std::max(read, elements * (work != nullptr ? static_cast<double>(work(view)) : 1));
}

ResultTypes TypesOf(const Graph& graph, const Node& node) {
  ResultTypes types;
  for (const ValueId id : node.results) types.push_back(id != kAbsent ? graph[id].type : Type());
  return types;
}

Evaluation::Evaluation(const NodeView& view, absl::Span<const Type> results, Precision precision,
                       Machine* machine)
    : NodeView(view), precision_(precision), results_(view.result_count()), machine_(machine) {
  for (size_t i = 0; i < std::min(results.size(), results_.size()); ++i) {
    if (wants(i) && results[i].known()) results_[i] = Tensor(results[i]);
  }
}

bool Evaluation::Afford(double operations) {
  constexpr double kALittle = 1e6;
  if (machine_ != nullptr ? !machine_->Spend(operations) : operations > kALittle) Decline();
  return !declined_;
}

void Evaluation::Run() {
  node().op->eval(*this);
  if (bounded()) return;
  for (Tensor& tensor : results_) {
    if (!IsFloat(tensor.dtype()) || op().takes_any_form) continue;
    for (Element& element : tensor) {
      if (element.exact()) element = ElementOf(tensor.dtype(), element.real());
    }
  }
}

Random Evaluation::RandomSource() const {
  return Random(StableHash(graph()[node().first_result()].name) +
                (machine_ != nullptr ? machine_->place() : 0));
}

}  // namespace rwfuzz
