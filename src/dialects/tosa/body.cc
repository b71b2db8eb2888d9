#include "dialects/tosa/body.h"

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/match.h"
#include "base/hash.h"
#include "dialects/tosa/dialect.h"
#include "dialects/tosa/literals.h"
#include "dialects/tosa/operators/rows.h"
#include "dialects/tosa/spelling.h"
#include "graph/binding.h"

namespace rwfuzz::tosa {
namespace {

using View = absl::string_view;

// Braces that name no value hold attributes.
bool HasRegion(View text) { return text.find('%', text.find('{')) != View::npos; }

// Of an operation's text, whatever its values are called. They count by their first mention, which
// keeps the wiring inside a region.
uint64_t MeaningOf(View text) {
  Hasher hasher;
  absl::flat_hash_map<View, size_t> numbers;
  const bool has_region = HasRegion(text);
  ForEachValueName(text, [&, whole = text](View name) {
    if (name.empty() || name.data() < text.data()) return;
    hasher.Add(text.substr(0, name.data() - text.data()));
    if (has_region) hasher.Add(numbers.try_emplace(name, numbers.size()).first->second);
    text = whole.substr(name.data() + name.size() - whole.data());
  });
  return hasher.Add(text).value();
}

// Any other dialect may read or write memory, or hold operations that do.
bool IsPure(View operation) {
  const View dialect = operation.substr(0, operation.find('.'));
  if (dialect == "tosa")
    return !absl::StartsWith(operation, "tosa.variable") && operation != "tosa.custom";
  return dialect == "arith" || dialect == "math" || dialect == "tensor" || dialect == "index" ||
         dialect == "complex";
}

class FunctionReader {
 public:
  // The operations with these results stay opaque.
  FunctionReader(const Notes& notes, const Graph* original,
                 const absl::flat_hash_set<std::string>& opaque)
      : notes_(notes),
        original_(original),
        opaque_(opaque),
        graph_{.traits = &TosaDialect().traits(), .seed = notes.seed()} {}

  absl::Status Run(const FunctionText& function) {
    for (const auto& [name, type] : function.arguments)
      RWFUZZ_RETURN_IF_ERROR(AddArgument(name, type));
    for (const OperationText& operation : function.operations) {
      for (const std::string& name : operation.results) graph_.Reserve(name);
      // A region has names of its own.
      if (!operation.regular)
        ForEachValueName(operation.text, [&](View name) { graph_.Reserve(name); });
    }
    for (const OperationText& operation :
         absl::MakeSpan(function.operations).first(function.operations.size() - 1)) {
      const absl::Status status = Add(operation);
      if (!status.ok())
        return Within(absl::StrCat(operation.name, " '",
                                   operation.results.empty() ? "" : operation.results[0], "'"),
                      status);
    }
    RWFUZZ_RETURN_IF_ERROR(Within("return", AddOutputs(function.operations.back())));
    return BindAndVerify(graph_, unbound_);
  }

  Graph& graph() { return graph_; }

  // The operations that their rows turned out not to describe.
  std::vector<std::string> Misfits() const {
    std::vector<std::string> names;
    for (const auto& [id, declared] : declared_types_) {
      if (graph_[id].opaque || graph_[id].type.dtype != declared) names.push_back(graph_[id].name);
    }
    return names;
  }

 private:
  absl::StatusOr<ValueId> Define(View name, Source source, View type_text) {
    if (shapes_.contains(name) || !values_.emplace(name, graph_.value_count()).second)
      return Invalid("'", name, "' is defined twice");
    Value& value = graph_.values.emplace_back(Value{.name = std::string(name), .source = source});
    const std::optional<TensorType> type = TensorType::Parse(type_text);
    if (type && type->IsStatic() && type->dtype() != DType::kUnknown) {
      RWFUZZ_RETURN_IF_ERROR(CheckShape(type->sizes));
      value.type = {type->dtype(), type->sizes};
    } else {
      value.declaration = std::make_shared<std::string>(type_text);
    }
    texts_.resize(graph_.values.size());
    texts_.back() = type_text;
    return graph_.value_count() - 1;
  }

  absl::Status AddArgument(View name, View type_text) {
    graph_.Reserve(name);
    RWFUZZ_ASSIGN_OR_RETURN(const ValueId id, Define(name, Source::kInput, type_text));
    const size_t position = graph_.inputs.size();
    graph_.inputs.push_back(id);
    Value& input = graph_[id];
    const std::optional<TensorType> type = TensorType::Parse(type_text);
    const bool lent = original_ != nullptr && position < original_->inputs.size() &&
                      (*original_)[original_->inputs[position]].type.known();
    const Shape* shape =
        lent ? &(*original_)[original_->inputs[position]].type.shape : notes_.ShapeOf(input.name);
    const bool bindable = type && !type->IsStatic() && type->dtype() != DType::kUnknown &&
                          !opaque_.contains(input.name);
    if (bindable && (type->ranked || (shape != nullptr && !shape->empty()))) {
      input.type = {type->dtype(), type->ranked ? type->sizes : *shape};
      if (shape != nullptr && shape->size() != input.type.shape.size()) shape = nullptr;
      for (size_t axis = 0; axis < input.type.shape.size(); ++axis) {
        int64_t& size = input.type.shape[axis];
        input.symbols.emplace_back(!type->ranked      ? kUnrankedSymbol
                                   : size == kDynamic ? kUnnamedSymbol
                                                      : "");
        if (size == kDynamic) size = shape != nullptr ? (*shape)[axis] : 1;
      }
      RWFUZZ_RETURN_IF_ERROR(CheckShape(input.type.shape));
      if (shape == nullptr) unbound_.push_back(id);
    }
    return notes_.Fill(input.name, input);
  }

  absl::Status CheckUses(const OperationText& operation) const {
    for (size_t i = 0; i < operation.operands.size(); ++i) {
      const View name = operation.operands[i];
      if (shapes_.contains(name)) continue;
      const auto found = values_.find(name);
      if (found == values_.end()) return Invalid("'", name, "' is not defined before its use");
      if (texts_[found->second] == operation.operand_types[i]) continue;
      const std::optional<TensorType> defined = TensorType::Parse(texts_[found->second]);
      const std::optional<TensorType> used = TensorType::Parse(operation.operand_types[i]);
      if (defined && used && (defined->sizes != used->sizes || defined->dtype() != used->dtype())) {
        return Invalid("'", name, "' is ", texts_[found->second], ", not ",
                       operation.operand_types[i]);
      }
    }
    return absl::OkStatus();
  }

  absl::Status Add(const OperationText& operation) {
    RWFUZZ_RETURN_IF_ERROR(CheckUses(operation));
    const bool is_constant = operation.name == "tosa.const" || operation.name == "tosa.const_shape";
    const bool has_row = TosaDialect().FindOperator(RowName(operation.name)) != nullptr;
    if ((is_constant || has_row) && !operation.regular)
      return Invalid("its operands and types are malformed");
    absl::Status status = Undetermined();
    if (operation.regular && operation.results.size() == 1 &&
        !opaque_.contains(operation.results[0])) {
      status = is_constant ? AddConstant(operation) : AddKnown(operation);
    }
    return absl::IsUnimplemented(status) ? AddOpaque(operation) : status;
  }

  absl::Status AddConstant(const OperationText& operation) {
    const View elements =
        operation.Find(ConstantAttribute(IsSpelledAs19(operation) ? kMlir19 : kMlir22));
    RWFUZZ_ASSIGN_OR_RETURN(Tensor tensor, ParseDense(elements));
    if (operation.name == "tosa.const_shape") {
      const bool fresh =
          !values_.contains(operation.results[0]) &&
          shapes_.try_emplace(operation.results[0], &operation, std::move(tensor)).second;
      return fresh ? absl::OkStatus() : Invalid("it is defined twice");
    }
    const std::optional<TensorType> type = TensorType::Parse(operation.result_types[0]);
    if (!type || type->dtype() != tensor.dtype()) return Undetermined();
    if (type->sizes != tensor.shape())
      return Invalid("its elements are not ", operation.result_types[0]);
    RWFUZZ_ASSIGN_OR_RETURN(const ValueId id, Define(operation.results[0], Source::kConstant,
                                                     operation.result_types[0]));
    graph_[id].data.tensor = Share(std::move(tensor));
    return absl::OkStatus();
  }

  const Tensor* ConstantNamed(View name) const {
    if (const auto shape = shapes_.find(name); shape != shapes_.end()) return &shape->second.second;
    const Value& value = graph_[values_.at(name)];
    return value.source == Source::kConstant ? value.data.tensor.get() : nullptr;
  }

  // A known operation's result has a type once the graph is verified.
  DType DTypeOf(ValueId id) const {
    const auto declared = declared_types_.find(id);
    return declared != declared_types_.end() ? declared->second : graph_[id].type.dtype;
  }

  absl::Status AddKnown(const OperationText& operation) {
    Node node = {.op = TosaDialect().FindOperator(RowName(operation.name))};
    const std::optional<TensorType> result = TensorType::Parse(operation.result_types[0]);
    if (node.op == nullptr || !result || result->dtype() == DType::kUnknown) return Undetermined();
    RWFUZZ_ASSIGN_OR_RETURN(
        const std::vector<View> operands,
        ReadParameters(operation, [&](View name) { return ConstantNamed(name); }, node));
    for (const View name : operands) {
      const auto found = values_.find(name);
      // MLIR's verifier lets through many types that mean nothing.
      const bool covered =
          found != values_.end() && node.op->types.At(0).contains(DTypeOf(found->second));
      if (!covered) return Undetermined();
      node.operands.push_back({found->second});
    }
    if (node.op->FindAttribute(kResultType.name, 0) != nullptr)
      node.Set(kResultType.name, result->dtype());
    if (!result->IsStatic()) node.Set(kOpenAttribute, OpenAxes(*result));
    if (result->ranked) node.Set(kDeclaredAttribute, result->sizes);
    RWFUZZ_ASSIGN_OR_RETURN(
        node.results.emplace_back(),
        Define(operation.results[0], Source::kResult, operation.result_types[0]));
    declared_types_[node.results[0]] = result->dtype();
    graph_.nodes.push_back(std::move(node));
    return absl::OkStatus();
  }

  void MakeOpaque(Node& node, View name, View text) {
    ForEachResult(node, [&](ValueId id) { graph_[id].opaque = true; });
    node.op = nullptr;
    // Its text depends on the names of its operands, as a region would.
    Opaque opaque = {.name = std::string(name), .meaning = MeaningOf(text), .has_regions = true};
    const bool gives_nothing = graph_[node.results[0]].hidden;
    opaque.has_effect = gives_nothing || !IsPure(name);
    if ((gives_nothing || absl::EndsWith(name, "call")) && !HasRegion(text))
      opaque.observed.assign(node.operands.size(), true);
    node.opaque = std::make_shared<Opaque>(std::move(opaque));
    node.native = std::make_shared<std::string>(text);
  }

  absl::Status AddOpaque(const OperationText& operation) {
    Node node;
    std::vector<View> names = operation.operands;
    if (!operation.regular)
      ForEachValueName(operation.text, [&](View name) { names.push_back(name); });
    for (const View name : names) {
      if (const auto shape = shapes_.find(name);
          shape != shapes_.end() && !values_.contains(name)) {
        auto entry = shapes_.extract(shape);
        RWFUZZ_RETURN_IF_ERROR(AddOpaque(*entry.mapped().first));
        shapes_.insert(std::move(entry));
      }
      if (values_.contains(name))
        node.operands.push_back({.value = values_[name], .implicit = true});
    }
    for (size_t i = 0; i < operation.results.size(); ++i) {
      RWFUZZ_ASSIGN_OR_RETURN(node.results.emplace_back(),
                              Define(operation.results[i], Source::kResult,
                                     operation.regular ? operation.result_types[i] : ""));
    }
    if (node.results.empty()) {
      RWFUZZ_ASSIGN_OR_RETURN(
          node.results.emplace_back(),
          Define(absl::StrCat("effect ", graph_.nodes.size()), Source::kResult, ""));
      graph_.values.back().hidden = true;
      graph_.outputs.push_back(node.results[0]);
    }
    MakeOpaque(node, operation.name, operation.text);
    graph_.nodes.push_back(std::move(node));
    return absl::OkStatus();
  }

  // An output is a node's result, and is listed once.
  absl::Status AddOutputs(const OperationText& end) {
    RWFUZZ_RETURN_IF_ERROR(CheckUses(end));
    absl::flat_hash_set<ValueId> listed;
    for (size_t i = 0; i < end.operands.size(); ++i) {
      if (!values_.contains(end.operands[i])) return Invalid("it gives a shape");
      ValueId id = values_[end.operands[i]];
      const Native declaration = std::make_shared<std::string>(end.operand_types[i]);
      // An operation in a syntax of its own gets its result's type from here.
      if (texts_[id].empty()) {
        texts_[id] = end.operand_types[i];
        graph_[id].declaration = declaration;
        RWFUZZ_RETURN_IF_ERROR(CheckUses(end));
      }
      if (graph_[id].source != Source::kResult || !listed.insert(id).second) {
        Node identity = {.op = TosaDialect().FindOperator(kIdentity),
                         .operands = {{id}},
                         .results = {graph_.AddResult()}};
        if (const auto type = TensorType::Parse(*declaration); type && !type->IsStatic())
          identity.Set(kOpenAttribute, OpenAxes(*type));
        const ValueId operand = std::exchange(id, identity.results[0]);
        if (!graph_[operand].type.known() && !declared_types_.contains(operand)) {
          identity.operands[0].implicit = true;
          MakeOpaque(
              identity, kIdentity,
              absl::StrCat("%", graph_[id].name, " = ", kIdentity, " %", graph_[operand].name,
                           " : (", *declaration, ") -> ", *declaration));
          identity.attributes.clear();
        }
        graph_.nodes.push_back(std::move(identity));
      }
      if (!graph_[id].type.known()) graph_[id].declaration = declaration;
      graph_.outputs.push_back(id);
    }
    return absl::OkStatus();
  }

  const Notes& notes_;
  const Graph* original_;
  const absl::flat_hash_set<std::string>& opaque_;
  Graph graph_;
  absl::flat_hash_map<std::string, ValueId> values_;
  // By value: its declared type.
  std::vector<View> texts_;
  // A constant shape is a node only where an opaque operation reads it.
  absl::flat_hash_map<std::string, std::pair<const OperationText*, Tensor>> shapes_;
  std::map<ValueId, DType> declared_types_;
  std::vector<ValueId> unbound_;
};

}  // namespace

// Only verifying shows that a row does not cover an operation, or that no sizes fit the arguments.
// The function is then read again with those opaque.
absl::StatusOr<Graph> ReadBody(const FunctionText& function, const Notes& notes,
                               const Graph* original) {
  constexpr int kPreciseRounds = 4;
  absl::flat_hash_set<std::string> opaque;
  for (int round = 0;; ++round) {
    FunctionReader reader(notes, original, opaque);
    RWFUZZ_RETURN_IF_ERROR(reader.Run(function));
    const std::vector<std::string> misfits = reader.Misfits();
    if (misfits.empty()) return std::move(reader.graph());
    for (const ValueId id : reader.graph().inputs) {
      if (!reader.graph()[id].type.known()) opaque.insert(reader.graph()[id].name);
    }
    opaque.insert(misfits.begin(), round < kPreciseRounds ? misfits.begin() + 1 : misfits.end());
  }
}

}  // namespace rwfuzz::tosa
