// Constants, and the operations that are one node without regions.
#include "absl/strings/match.h"
#include "dialects/mlir/formats.h"
#include "dialects/mlir/literals.h"
#include "dialects/mlir/reading/operations.h"
#include "dialects/mlir/tosa/rows.h"
#include "dialects/mlir/tosa/spelling.h"

namespace rwfuzz::mlir {
namespace {

View LastType(const OperationText& operation) {
  if (!operation.result_types.empty()) return operation.result_types.back();
  return operation.operand_types.empty() ? "" : operation.operand_types.back();
}

absl::StatusOr<Ids> ReadConstant(Assembly& assembly, const OperationText& operation) {
  View value = operation.Find(operation.Find("values").empty() ? "value" : "values");
  View type_text = LastType(operation);
  if (operation.custom) {
    if (operation.attributes.empty()) return Invalid("it has no value");
    const size_t start = operation.attributes.back().first.data() - operation.text.data();
    if (start > operation.text.size()) return Invalid("its value is malformed");
    value = operation.text.substr(start);
    if (type_text.empty()) type_text = "i1";
  }
  const bool is_shape = operation.name == "tosa.const_shape";
  const std::optional<SpelledType> type = assembly.Modelled(type_text);
  if (!is_shape && (!type || type->form == kMemref)) return Undetermined();
  if (!is_shape && type->form == kScalar) {
    const std::optional<Element> number = ParseNumber(type->dtype(), value);
    if (!number) return Invalid("its value is no ", type_text);
    return Ids{assembly.Constant(Tensor({type->dtype()}, *number), kScalar)};
  }
  RWFUZZ_ASSIGN_OR_RETURN(Tensor tensor, ParseDense(value));
  if (!is_shape && type->dtype() != tensor.dtype()) return Undetermined();
  if (!is_shape && type->sizes != tensor.shape())
    return Invalid("its elements are not ", type_text);
  return Ids{assembly.Constant(std::move(tensor), is_shape ? kTosaShape : type->form)};
}

int64_t FlagsIn(View text, absl::Span<const View> names) {
  int64_t bits = 0;
  for (const View flag : SplitList(Inside(text.substr(std::min(text.find('<'), text.size()))))) {
    const auto place = std::ranges::find(names, flag) - names.begin();
    bits |= flag == "fast" ? (1 << names.size()) - 1 : place < std::ssize(names) ? 1 << place : 0;
  }
  return bits;
}

// As the row orders its names. It may stand alone, in quotes or angle brackets, or as its number.
absl::StatusOr<int64_t> PredicateOf(const OperationText& operation) {
  if (const std::optional<int64_t> number = Scanner(operation.Find("predicate")).Integer())
    return *number;
  const absl::Span<const View> names = PredicatesOf(operation.name);
  for (const auto& [key, value] : operation.attributes) {
    const View word =
        value == "unit" ? key
                        : Inside(value.substr(std::min(value.find_first_of("<\""), value.size())));
    if (const auto* found = std::ranges::find(names, word); found != names.end())
      return found - names.begin();
  }
  return Invalid("it has no predicate");
}

// The sizes of the groups in "[[0, 1], [2]]".
Ints GroupsIn(View text) {
  Ints groups;
  for (const View group : SplitList(Inside(text)))
    groups.push_back(std::ssize(SplitList(Inside(group))));
  return groups;
}

class NodeReader {
 public:
  NodeReader(Assembly& assembly, const OperationText& operation, const Operator& row, Ids operands)
      : assembly_(assembly),
        operation_(operation),
        operands_(std::move(operands)),
        node_{.op = &row} {}

  absl::StatusOr<Ids> Run() && {
    const Format* format = SyntaxOf(node_.op->name);
    RWFUZZ_RETURN_IF_ERROR(format != nullptr        ? ReadFormatted(*format)
                           : node_.op->loose_floats ? ReadTosa()
                                                    : ReadElementwise());
    RWFUZZ_RETURN_IF_ERROR(assembly_.CheckModelled(operands_));
    RWFUZZ_RETURN_IF_ERROR(ReadResultType());
    RWFUZZ_RETURN_IF_ERROR(ReadFlags());
    bool gives_a_buffer = format != nullptr && format->result == kMemref;
    for (size_t i = 0; i < operands_.size(); ++i) {
      if (assembly_.IsBuffer(operands_[i]) && !node_.op->takes_any_form) return Undetermined();
      const bool is_value = i >= first_listed_ && !literals_.contains(operands_[i]) &&
                            assembly_.ConstantOf(operands_[i]) != nullptr;
      node_.operands.push_back(
          {.value = operands_[i], .modifier = is_value ? kAsValue : uint8_t{0}});
      gives_a_buffer |=
          assembly_.IsBuffer(operands_[i]) && format != nullptr && format->result == kAnyForm;
    }
    const size_t count = node_.op->required_results;
    Ids results = assembly_.Add(std::move(node_), count);
    assembly_.graph()[results[0]].type.sequence = gives_a_buffer;
    RWFUZZ_RETURN_IF_ERROR(assembly_.Declare(results[0], result_type_));
    return results;
  }

 private:
  bool Has(View attribute) const { return node_.op->FindAttribute(attribute, kMlir22) != nullptr; }

  absl::Status ReadTosa() {
    if (!operation_.regular || operation_.results.size() != 1) return Undetermined();
    result_type_ = operation_.result_types[0];
    const std::optional<SpelledType> result = assembly_.Modelled(result_type_);
    if (!result || result->form != kTensor || !kTypes.contains(result->dtype()))
      return Undetermined();
    const auto constant = [&](View name) { return assembly_.ConstantOf(assembly_.Lookup(name)); };
    RWFUZZ_ASSIGN_OR_RETURN(const Views names, ReadParameters(operation_, constant, node_));
    operands_.clear();
    for (const View name : names) {
      // MLIR's verifier lets through many types that mean nothing.
      const auto type = assembly_.Modelled(
          assembly_.DeclaredTypeOf(operands_.emplace_back(assembly_.Lookup(name))));
      const Slot& slot =
          node_.op->operands[std::min(operands_.size(), node_.op->operands.size()) - 1];
      if (!type || type->form != kTensor ||
          !(node_.op->types.At(0) | slot.types.At(0)).contains(type->dtype()))
        return Undetermined();
    }
    return absl::OkStatus();
  }

  absl::Status ReadElementwise() {
    const View rounding = operation_.Find("roundingmode");
    if ((!rounding.empty() && !absl::StartsWith(rounding, "0")) ||
        !operation_.Find("upward").empty() || !operation_.Find("downward").empty() ||
        !operation_.Find("toward_zero").empty() || !operation_.Find("to_nearest_away").empty())
      return Undetermined();
    if (Has(kResultType.name)) result_type_ = LastType(operation_);
    const Views& types = operation_.operand_types;
    if (operation_.regular) return absl::OkStatus();
    if (types.empty()) return Invalid("its operands and types are malformed");
    const bool by_place = node_.op->name == "math.fpowi" || node_.op->name == "arith.select";
    for (size_t i = node_.op->name == "arith.select" && types.size() == 1 ? 1 : 0;
         i < operands_.size(); ++i)
      RWFUZZ_RETURN_IF_ERROR(
          assembly_.Declare(operands_[i], types[by_place ? std::min(i, types.size() - 1) : 0]));
    return absl::OkStatus();
  }

  absl::Status DeclareListedTypes(const Format& format) {
    size_t listed = 0;
    for (size_t at = 0; (at = format.text.find('#', at)) != View::npos; ++at, ++listed) {
      const size_t operand = format.text[at + 1] - '0';
      if (operation_.custom && operand < operands_.size() &&
          absl::ascii_isdigit(format.text[at + 1]) && listed < operation_.operand_types.size())
        RWFUZZ_RETURN_IF_ERROR(
            assembly_.Declare(operands_[operand], operation_.operand_types[listed]));
    }
    if (absl::StrContains(format.text, "#r")) result_type_ = LastType(operation_);
    return absl::OkStatus();
  }

  // An entry is empty where a value stands.
  absl::StatusOr<std::vector<std::vector<std::optional<int64_t>>>> Lists(
      const Format& format) const {
    std::vector<std::vector<std::optional<int64_t>>> lists(
        std::max<size_t>(format.lists.size(), 1));
    if (format.has_sizes_in_type()) {
      const std::optional<SpelledType> type = assembly_.Modelled(result_type_);
      if (!type || !type->ranked) return Undetermined();
      for (const int64_t size : type->sizes)
        lists[0].push_back(size == kDynamic ? std::nullopt : std::optional(size));
      return lists;
    }
    if (operation_.custom && operation_.lists.size() < lists.size())
      return Invalid("a list is missing");
    for (size_t i = 0; i < lists.size(); ++i) {
      View text = operation_.custom ? operation_.lists[operation_.lists.size() - lists.size() + i]
                                    : operation_.Find(format.lists[i]);
      if (!operation_.custom) text.remove_prefix(std::min(text.find(':'), text.size()));
      for (const View entry : SplitList(Inside(text))) {
        const std::optional<int64_t> number = Scanner(entry).Integer();
        lists[i].push_back(number == INT64_MIN ? std::nullopt : number);
      }
    }
    return lists;
  }

  // Puts the numbers among the operands.
  absl::Status ReadLists(const Format& format) {
    RWFUZZ_ASSIGN_OR_RETURN(const auto lists, Lists(format));
    size_t place = first_listed_ = *format.FirstListed();
    for (const auto& list : lists) {
      for (const std::optional<int64_t>& number : list) {
        if (place + (number ? 0 : 1) > operands_.size()) return Invalid("an operand is missing");
        if (number)
          literals_.insert(*operands_.insert(operands_.begin() + static_cast<ptrdiff_t>(place),
                                             assembly_.Index(*number)));
        ++place;
      }
    }
    if (!Has(kDropped.name)) return absl::OkStatus();
    const std::optional<SpelledType> part = assembly_.Modelled(
        result_type_.empty() ? assembly_.DeclaredTypeOf(operands_[0]) : result_type_);
    if (!part) return Undetermined();
    Ints dropped;
    for (size_t axis = 0; axis < lists[1].size(); ++axis) {
      const size_t own = axis - dropped.size();
      if (lists[1][axis] == 1 && (own >= part->sizes.size() || part->sizes[own] != 1))
        dropped.push_back(static_cast<int64_t>(axis));
    }
    if (!dropped.empty()) node_.Set(kDropped.name, dropped);
    return absl::OkStatus();
  }

  // Only one value for the whole padding is modelled.
  absl::Status ReadPadding() {
    if (operation_.regions.size() != 1 || operation_.regions[0].size() != 1 || operands_.empty())
      return Undetermined();
    const BlockText& block = operation_.regions[0][0];
    const Assembly::Scope scope(assembly_);
    for (const OperationText& inner : block.operations) {
      if (inner.name == "arith.constant") {
        RWFUZZ_RETURN_IF_ERROR(ReadOperation(assembly_, inner));
        continue;
      }
      const ValueId fill =
          inner.operands.size() == 1 ? assembly_.Lookup(inner.operands[0]) : kAbsent;
      if (inner.name != "tensor.yield" || fill == kAbsent) break;
      operands_.insert(operands_.begin() + 1, fill);
      return absl::OkStatus();
    }
    return Undetermined();
  }

  absl::Status ReadTransfer(size_t container) {
    const std::optional<SpelledType> type =
        container < operands_.size()
            ? assembly_.Modelled(assembly_.DeclaredTypeOf(operands_[container]))
            : std::nullopt;
    // One more would be a mask.
    if (!type || operands_.size() != type->sizes.size() + 2) return Undetermined();
    View map = operation_.Find("permutation_map");
    if (absl::StartsWith(map, "#")) map = assembly_.symbols().Find(map);
    if (!map.empty() && !absl::EndsWith(map, absl::StrCat("-> (d", type->sizes.size() - 1, ")>")))
      return Undetermined();
    if (container == 0) std::rotate(operands_.begin() + 1, operands_.end() - 1, operands_.end());
    if (absl::StrContains(operation_.Find("in_bounds"), "true")) node_.Set("in_bounds", int64_t{1});
    return absl::OkStatus();
  }

  absl::Status ReadAxis() {
    std::optional<int64_t> axis = Scanner(absl::StripPrefix(operation_.Find("dim"), "(")).Integer();
    if (node_.op->role == Role::kShapeOnly && operands_.size() == 2) {
      const Tensor* number = assembly_.ConstantOf(operands_.back());
      operands_.pop_back();
      if (number != nullptr && number->size() == 1) axis = (*number)[0].integer();
    }
    if (axis) node_.Set(kAxis.name, *axis);
    return axis ? absl::OkStatus() : Undetermined();
  }

  absl::Status ReadFormatted(const Format& format) {
    const View row = format.row;
    RWFUZZ_RETURN_IF_ERROR(DeclareListedTypes(format));
    // Memory holds a vector of flags as bits, and single flags as bytes.
    const auto first =
        assembly_.Modelled(operands_.empty() ? "" : assembly_.DeclaredTypeOf(operands_[0]));
    if (first && !node_.op->types.At(0).contains(first->dtype())) return Undetermined();
    if (row == "tensor.pad") RWFUZZ_RETURN_IF_ERROR(ReadPadding());
    if (Has("in_bounds")) RWFUZZ_RETURN_IF_ERROR(ReadTransfer(absl::EndsWith(row, "read") ? 0 : 1));
    if (format.FirstListed()) RWFUZZ_RETURN_IF_ERROR(ReadLists(format));
    if (Has(kGroups.name))
      node_.Set(kGroups.name, GroupsIn(operation_.lists.empty() ? operation_.Find("reassociation")
                                                                : operation_.lists[0]));
    return Has(kAxis.name) ? ReadAxis() : absl::OkStatus();
  }

  absl::Status ReadResultType() {
    if (result_type_.empty()) return absl::OkStatus();
    const std::optional<SpelledType> type = assembly_.Modelled(result_type_);
    if (!type) return Undetermined();
    if (Has(kResultType.name)) node_.Set(kResultType.name, type->dtype());
    if (Has(kOpenAttribute)) {
      if (!type->IsStatic()) node_.Set(kOpenAttribute, OpenAxes(*type));
      if (type->ranked) node_.Set(kDeclaredAttribute, type->sizes);
    } else if (Has(kShapeAttribute)) {
      if (!type->IsStatic() || type->form == kMemref) return Undetermined();
      node_.Set(kShapeAttribute, type->sizes);
    }
    return absl::OkStatus();
  }

  absl::Status ReadFlags() {
    const auto either = [&](View custom, View generic) {
      return operation_.Find(operation_.custom ? custom : generic);
    };
    const std::pair<View, int64_t> flags[] = {
        {kOverflow.name, FlagsIn(either("overflow", "overflowFlags"), kOverflowFlags)},
        {kFastMath.name, FlagsIn(operation_.Find("fastmath"), kFastMathFlags)},
        {kExact.name, either("exact", "isExact").empty() ? 0 : 1}};
    for (const auto& [name, bits] : flags) {
      if (bits != 0 && !Has(name)) return Undetermined();
      if (bits != 0) node_.Set(name, bits);
    }
    if (!Has(kPredicate.name)) return absl::OkStatus();
    RWFUZZ_ASSIGN_OR_RETURN(const int64_t predicate, PredicateOf(operation_));
    node_.Set(kPredicate.name, predicate);
    return absl::OkStatus();
  }

  Assembly& assembly_;
  const OperationText& operation_;
  Ids operands_;
  Node node_;
  // Empty if the text does not give it.
  View result_type_;
  // The operands from here on are in lists, where these were numbers.
  size_t first_listed_ = SIZE_MAX;
  absl::flat_hash_set<ValueId> literals_;
};

}  // namespace

absl::StatusOr<Ids> ReadPlain(Assembly& assembly, const OperationText& operation, Ids operands) {
  const View name = operation.name;
  const bool has_arith = assembly.graph().traits->scalars;
  if (operation.results.size() == 1 && (name == "tosa.const" || name == "tosa.const_shape" ||
                                        (name == "arith.constant" && has_arith)))
    return ReadConstant(assembly, operation);
  if (name == "memref.cast" && operands.size() == 1 && assembly.IsBuffer(operands[0]) &&
      assembly.Modelled(LastType(operation)))
    return operands;
  const Operator* row = assembly.Row(RowName(name));
  if (row == nullptr || row->control != nullptr || !absl::StrContains(name, '.'))
    return Undetermined();
  return NodeReader(assembly, operation, *row, std::move(operands)).Run();
}

}  // namespace rwfuzz::mlir
