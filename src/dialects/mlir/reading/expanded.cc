// Operations that are read as the arith and the loops that they stand for.
#include "absl/strings/match.h"
#include "dialects/mlir/operators/rows.h"
#include "dialects/mlir/reading/operations.h"

namespace rwfuzz::mlir {
namespace {

constexpr int kDeepestExpression = 64;

struct AffineMap {
  // Its dimensions, and then its symbols.
  Views variables;
  Views results;

  // "affine_map<(d0)[s0] -> (d0 + s0)>", or an alias of that.
  static absl::StatusOr<AffineMap> Parse(const Symbols& symbols, View text) {
    if (absl::StartsWith(text, "#")) text = symbols.Find(text);
    Scanner scanner(Inside(Scanner(text.substr(std::min(text.find('<'), text.size()))).Group()));
    AffineMap map = {SplitList(Inside(scanner.Group()))};
    if (scanner.Sees("["))
      std::ranges::copy(SplitList(Inside(scanner.Group())), std::back_inserter(map.variables));
    if (!scanner.Take("->")) return Undetermined();
    map.results = SplitList(Inside(scanner.Group()));
    return map;
  }
};

// Adds the nodes of one expression. Its value is kAbsent if it is malformed.
class ExpressionReader {
 public:
  ExpressionReader(Assembly& assembly, const AffineMap& map, const Ids& values, View text)
      : assembly_(assembly), map_(map), values_(values), scanner_(text) {}

  ValueId Run() {
    const ValueId value = Sum(0);
    return scanner_.AtEnd() ? value : kAbsent;
  }

 private:
  ValueId Apply(View row, ValueId a, ValueId b) {
    return a == kAbsent || b == kAbsent ? kAbsent : assembly_.Add(row, {a, b});
  }

  ValueId Sum(int depth) {
    ValueId value = Term(depth);
    while (value != kAbsent && (scanner_.Sees("+") || scanner_.Sees("-"))) {
      const bool adds = scanner_.Take("+") || !scanner_.Take("-");
      value = Apply(adds ? "arith.addi" : "arith.subi", value, Term(depth));
    }
    return value;
  }

  ValueId Term(int depth) {
    ValueId value = Factor(depth);
    while (value != kAbsent) {
      if (scanner_.Take("*")) {
        value = Apply("arith.muli", value, Factor(depth));
      } else if (scanner_.Take("ceildiv")) {
        value = Apply("arith.ceildivsi", value, Factor(depth));
      } else if (scanner_.Take("floordiv")) {
        value = Apply("arith.floordivsi", value, Factor(depth));
      } else if (scanner_.Take("mod")) {
        const ValueId divisor = Factor(depth);
        value = Apply("arith.subi", value,
                      Apply("arith.muli", Apply("arith.floordivsi", value, divisor), divisor));
      } else {
        break;
      }
    }
    return value;
  }

  ValueId Factor(int depth) {
    if (depth == kDeepestExpression) return kAbsent;
    if (const std::optional<int64_t> number = scanner_.Integer()) return assembly_.Index(*number);
    if (scanner_.Take("-")) {
      const ValueId zero = assembly_.Index(0);
      return Apply("arith.subi", zero, Factor(depth + 1));
    }
    if (scanner_.Take("(")) {
      const ValueId value = Sum(depth + 1);
      return scanner_.Take(")") ? value : kAbsent;
    }
    const auto variable = std::ranges::find(map_.variables, scanner_.Word());
    return variable != map_.variables.end() ? values_[variable - map_.variables.begin()] : kAbsent;
  }

  Assembly& assembly_;
  const AffineMap& map_;
  const Ids& values_;
  Scanner scanner_;
};

absl::StatusOr<Ids> Applied(Assembly& assembly, const AffineMap& map, const Ids& values) {
  if (values.size() != map.variables.size()) return Undetermined();
  Ids results;
  for (const View text : map.results) {
    if (results.emplace_back(ExpressionReader(assembly, map, values, text).Run()) == kAbsent)
      return Undetermined();
  }
  return results;
}

absl::StatusOr<Ids> ReadAffine(Assembly& assembly, const OperationText& operation,
                               const Ids& operands) {
  View text = operation.Find("map");
  if (operation.custom && !operation.attributes.empty()) {
    const auto& [word, group] = operation.attributes[0];
    text = word == "affine_map" ? group : word;
  }
  RWFUZZ_ASSIGN_OR_RETURN(const AffineMap map, AffineMap::Parse(assembly.symbols(), text));
  RWFUZZ_ASSIGN_OR_RETURN(const Ids values, Applied(assembly, map, operands));
  if (values.empty()) return Undetermined();
  ValueId result = values[0];
  for (const ValueId other : absl::MakeSpan(values).subspan(1))
    result = assembly.Add(operation.name == "affine.min" ? "arith.minsi" : "arith.maxsi",
                          {result, other});
  return Ids{result};
}

ValueId Accessed(Assembly& assembly, ValueId container, const Ids& indices,
                 ValueId written = kAbsent) {
  const bool is_buffer = assembly.IsBuffer(container);
  Ids operands = indices;
  operands.insert(operands.begin(), container);
  if (written == kAbsent)
    return assembly.Add(is_buffer ? "memref.load" : "tensor.extract", operands);
  operands.insert(operands.begin(), written);
  const ValueId result = assembly.Add(is_buffer ? "memref.store" : "tensor.insert", operands);
  assembly.graph()[result].type.sequence = is_buffer;
  return result;
}

Bounds AlongAxis(Assembly& assembly, ValueId container, size_t axis) {
  const ValueId size =
      assembly.Add(assembly.IsBuffer(container) ? "memref.dim" : "tensor.dim", {container},
                   {{std::string(kAxis.name), static_cast<int64_t>(axis)}});
  return {assembly.Index(0), size, assembly.Index(1)};
}

// What linalg.index reads. No text can name it.
std::string CountName(int64_t axis) { return absl::StrCat("count ", axis); }

// Computes the elements of `operands` from `inputs` on. `body` gets one element of each.
absl::StatusOr<Ids> AddLoopNest(Assembly& assembly, const Ids& operands, size_t inputs,
                                absl::Span<const AffineMap> maps,
                                absl::FunctionRef<absl::StatusOr<Ids>(const Ids&)> body) {
  if (maps.size() != operands.size() || inputs >= operands.size()) return Undetermined();
  std::vector<Bounds> bounds;
  for (size_t place = 0; place < maps[0].variables.size(); ++place) {
    for (size_t i = 0;
         i < maps.size() && bounds.size() == place && place < maps[i].variables.size(); ++i) {
      const auto axis = std::ranges::find(maps[i].results, maps[i].variables[place]);
      if (axis != maps[i].results.end())
        bounds.push_back(AlongAxis(assembly, operands[i], axis - maps[i].results.begin()));
    }
    if (bounds.size() == place) return Undetermined();
  }
  const bool in_memory = assembly.IsBuffer(operands.back());
  const Ids outputs(operands.begin() + static_cast<ptrdiff_t>(inputs), operands.end());
  const auto trip = [&](const Ids& counts, const Ids& carried) -> absl::StatusOr<Ids> {
    Ids containers = in_memory ? outputs : carried;
    std::vector<Ids> places;
    Ids elements;
    for (size_t i = 0; i < operands.size(); ++i) {
      RWFUZZ_ASSIGN_OR_RETURN(places.emplace_back(), Applied(assembly, maps[i], counts));
      elements.push_back(
          Accessed(assembly, i < inputs ? operands[i] : containers[i - inputs], places[i]));
    }
    for (int64_t axis = 0; axis < std::ssize(counts); ++axis) {
      if (!assembly.Bind(CountName(axis), counts[axis]).ok()) return Undetermined();
    }
    RWFUZZ_ASSIGN_OR_RETURN(const Ids yields, body(elements));
    if (yields.size() != outputs.size()) return Invalid("it must yield an element for each output");
    for (size_t i = 0; i < yields.size(); ++i)
      containers[i] = Accessed(assembly, containers[i], places[inputs + i], yields[i]);
    return in_memory ? Ids() : containers;
  };
  return AddLoops(assembly, kFor, bounds, in_memory ? Ids() : outputs, trip);
}

absl::StatusOr<Ids> ReadGeneric(Assembly& assembly, const OperationText& operation,
                                const Ids& operands) {
  std::vector<AffineMap> maps;
  for (const View text : SplitList(Inside(operation.Find("indexing_maps")))) {
    RWFUZZ_ASSIGN_OR_RETURN(maps.emplace_back(), AffineMap::Parse(assembly.symbols(), text));
  }
  const BlockText& block = operation.regions[0].back();
  const size_t outputs = block.operations.empty() ? 0 : block.operations.back().operands.size();
  if (outputs > operands.size()) return Undetermined();
  return AddLoopNest(assembly, operands, operands.size() - outputs, maps, [&](const Ids& elements) {
    return ReadRegion(assembly, operation.regions[0], elements);
  });
}

// Gives each element of `target` what `element` makes of its indices.
absl::StatusOr<Ids> Tabulate(Assembly& assembly, ValueId target, size_t rank,
                             absl::FunctionRef<absl::StatusOr<Ids>(const Ids&)> element) {
  std::vector<Bounds> bounds;
  bounds.reserve(rank);
  for (size_t axis = 0; axis < rank; ++axis) bounds.push_back(AlongAxis(assembly, target, axis));
  const bool in_memory = assembly.IsBuffer(target);
  return AddLoops(assembly, kFor, bounds, in_memory ? Ids() : Ids{target},
                  [&](const Ids& counts, const Ids& carried) -> absl::StatusOr<Ids> {
                    RWFUZZ_ASSIGN_OR_RETURN(const Ids value, element(counts));
                    if (value.size() != 1) return Invalid("it must yield one element");
                    const ValueId next =
                        Accessed(assembly, in_memory ? target : carried[0], counts, value[0]);
                    return in_memory ? Ids() : Ids{next};
                  });
}

absl::StatusOr<Ids> ReadFill(Assembly& assembly, const OperationText& operation,
                             const Ids& operands) {
  const auto type_in = [&](View keyword) {
    const View group = operation.Find(keyword);
    return assembly.Modelled(Inside(group.substr(std::min(group.find(':'), group.size()))));
  };
  const std::optional<SpelledType> value = type_in("ins");
  const std::optional<SpelledType> target = type_in("outs");
  // It would convert the value.
  if (operands.size() != 2 || !value || !target || value->dtype() != target->dtype())
    return Undetermined();
  return Tabulate(assembly, operands[1], target->sizes.size(),
                  [&](const Ids& /*counts*/) { return Ids{operands[0]}; });
}

absl::StatusOr<Ids> ReadGenerate(Assembly& assembly, const OperationText& operation,
                                 const Ids& operands) {
  const Views& types = operation.custom ? operation.operand_types : operation.result_types;
  const std::optional<SpelledType> type = assembly.Modelled(types.empty() ? "" : types[0]);
  if (!type || std::ranges::count(type->sizes, kDynamic) != std::ssize(operands))
    return Undetermined();
  Ids sizes;
  auto given = operands.begin();
  for (const int64_t size : type->sizes)
    sizes.push_back(size == kDynamic ? *given++ : assembly.Index(size));
  const ValueId empty =
      assembly.Add("tensor.empty", sizes, {{std::string(kResultType.name), type->dtype()}});
  return Tabulate(assembly, empty, sizes.size(), [&](const Ids& counts) {
    return ReadRegion(assembly, operation.regions[0], counts);
  });
}

}  // namespace

absl::StatusOr<Ids> ReadExpanded(Assembly& assembly, const OperationText& operation,
                                 const Ids& operands) {
  const View name = operation.name;
  if (assembly.Row(kFor) == nullptr) return Undetermined();
  RWFUZZ_RETURN_IF_ERROR(assembly.CheckModelled(operands));
  if (name == "affine.apply" || name == "affine.min" || name == "affine.max")
    return ReadAffine(assembly, operation, operands);
  if (name == "linalg.fill") return ReadFill(assembly, operation, operands);
  if (name == "linalg.index" && !operation.attributes.empty()) {
    const auto& [word, value] = operation.attributes[0];
    const ValueId count =
        assembly.Lookup(CountName(Scanner(operation.custom ? word : value).Integer().value_or(-1)));
    if (count != kAbsent) return Ids{count};
  }
  if (operation.regions.size() != 1) return Undetermined();
  if (name == "tensor.generate") return ReadGenerate(assembly, operation, operands);
  return name == "linalg.generic" ? ReadGeneric(assembly, operation, operands) : Undetermined();
}

}  // namespace rwfuzz::mlir
