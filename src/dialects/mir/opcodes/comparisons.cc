// Comparisons, of every type and in both units.
#include <cmath>

#include "absl/strings/str_cat.h"
#include "dialects/mir/opcodes/integers.h"

namespace rwfuzz::mir {
namespace {

// A comparison is the set of the orders for which it holds.
enum Order : uint8_t { kLess = 1, kEqual = 2, kGreater = 4, kUnordered = 8 };

template <typename Number>
Order OrderOf(Number a, Number b) {
  if (a == b) return kEqual;
  if (a < b) return kLess;
  return a > b ? kGreater : kUnordered;
}

template <typename Number, int kOrders>
Answer Compare(X x) {
  if constexpr (std::is_floating_point_v<Number>) return Flag((OrderOf(x.x, x.y) & kOrders) != 0);
  return Flag((OrderOf(static_cast<Number>(x.a), static_cast<Number>(x.b)) & kOrders) != 0);
}

struct Relation {
  absl::string_view name;
  absl::string_view mirrored;
  Compute compute;
};

template <typename Number>
constexpr Relation kRelations[] = {
    {"EQ", "EQ", Compare<Number, kEqual>},         {"NE", "NE", Compare<Number, kLess | kGreater>},
    {"LT", "GT", Compare<Number, kLess>},          {"GT", "LT", Compare<Number, kGreater>},
    {"LE", "GE", Compare<Number, kLess | kEqual>}, {"GE", "LE", Compare<Number, kGreater | kEqual>},
};

constexpr Relation kRelationsWithNaNs[] = {
    {"O", "O", Compare<double, kLess | kEqual | kGreater>},
    {"U", "U", Compare<double, kUnordered>},
    {"NEQ", "NEQ", Compare<double, kLess | kGreater | kUnordered>},
    {"NLG", "NLG", Compare<double, kEqual | kUnordered>},
    {"NLT", "NGT", Compare<double, kEqual | kGreater | kUnordered>},
    {"NGT", "NLT", Compare<double, kEqual | kLess | kUnordered>},
    {"NLE", "NGE", Compare<double, kGreater | kUnordered>},
    {"NGE", "NLE", Compare<double, kLess | kUnordered>},
};

struct Form {
  absl::string_view type;
  absl::string_view e32;
  absl::string_view e64;
  Options options;
};

// Only vector integers say NE. All others say LG.
std::string NameOf(absl::string_view prefix, absl::string_view relation, absl::string_view type) {
  const bool says_lg = relation == "NE" && (prefix.front() == 'S' || type.front() == 'F');
  return absl::StrCat(prefix, says_lg ? "LG" : relation, "_", type);
}

void AddVectorForm(Table& table, absl::Span<const Relation> relations, const Form& form) {
  for (const Relation& relation : relations) {
    const std::string mirrored = NameOf("V_CMP_", relation.mirrored, form.type);
    Options options = form.options;
    options.commuted = mirrored;
    options.family = "CMP";
    table.Vector(NameOf("V_CMP_", relation.name, form.type), form.e32, form.e64, relation.compute,
                 options);
  }
}

template <typename Number>
void AddWordComparisons(Table& table, absl::string_view type) {
  AddVectorForm(table, kRelations<Number>, {type, "k:av", "m:aa"});
  for (const Relation& relation : kRelations<Number>) {
    table.Scalar(NameOf("S_CMP_", relation.name, type), "c:ss", relation.compute,
                 {.commuted = NameOf("S_CMP_", relation.mirrored, type), .family = "CMP"});
    table.Scalar(NameOf("S_CMPK_", relation.name, type), std::is_signed_v<Number> ? "c:gi" : "c:gu",
                 relation.compute, {.family = "CMP", .needs = kUpToGfx11});
  }
}

// The second source has a bit for each class: the two NaNs, and then from -inf up to +inf.
template <int kFractionBits, int kWidth>
Answer IsOfClass(X x) {
  const uint64_t size = x.a & ((uint64_t{1} << (kWidth - 1)) - 1);
  const uint64_t infinity = ((uint64_t{1} << (kWidth - 1)) - 1) >> kFractionBits << kFractionBits;
  int rank = size == 0 ? 0 : 1;
  if (size >> kFractionBits != 0) rank = size == infinity ? 3 : 2;
  uint64_t place = size == x.a ? 6 + rank : 5 - rank;
  if (size > infinity) place = size >> (kFractionBits - 1) & 1;
  return Flag((x.b >> place & 1) != 0);
}

}  // namespace

void AddComparisons(Table& table) {
  AddWordComparisons<int32_t>(table, "I32");
  AddWordComparisons<uint32_t>(table, "U32");
  AddVectorForm(table, kRelations<int64_t>, {"I64", "k:AV", "m:AA"});
  AddVectorForm(table, kRelations<uint64_t>, {"U64", "k:AV", "m:AA"});
  constexpr Options kShorts = {.formats = ".ww", .needs = kUpToGfx10};
  AddVectorForm(table, kRelations<int16_t>, {"I16", "k:av", "m:aa", kShorts});
  AddVectorForm(table, kRelations<uint16_t>, {"U16", "k:av", "m:aa", kShorts});
  constexpr Options kLaterShorts = {.formats = ".ww",
                                    .traits = kVersioned,
                                    .needs = kSinceGfx11,
                                    .e32_needs = kNowhere,
                                    .sdwa = false};
  AddVectorForm(table, kRelations<int16_t>, {"I16_fake16", "k:av", "m:aa", kLaterShorts});
  AddVectorForm(table, kRelations<uint16_t>, {"U16_fake16", "k:av", "m:aa", kLaterShorts});
  for (const Relation& relation : absl::MakeConstSpan(kRelations<uint64_t>).first(2)) {
    table.Scalar(NameOf("S_CMP_", relation.name, "U64"), "c:SS", relation.compute,
                 {.commuted = kItself, .family = "CMP"});
  }
  const Form forms[] = {
      {"F16", "k:av", "m:~a~a.", {.formats = ".hh", .traits = kReadsMode, .needs = kUpToGfx10}},
      {"F16_fake16",
       "k:av",
       "m:~a~a.",
       {.formats = ".hh",
        .traits = kReadsMode | kVersioned,
        .needs = kSinceGfx11,
        .e32_needs = kNowhere,
        .sdwa = false}},
      {"F32", "k:av", "m:~a~a.", {.formats = ".ff", .traits = kReadsMode}},
      {"F64", "k:AV", "m:~A~A.", {.formats = ".dd", .traits = kReadsMode}},
  };
  for (const Form& form : forms) {
    AddVectorForm(table, kRelations<double>, form);
    AddVectorForm(table, kRelationsWithNaNs, form);
  }
  for (const auto relations :
       {absl::MakeConstSpan(kRelations<double>), absl::MakeConstSpan(kRelationsWithNaNs)}) {
    for (const Relation& relation : relations) {
      for (const auto& [type, formats] : {std::pair{"F32", ".ff"}, {"F16", ".hh"}}) {
        table.Scalar(NameOf("S_CMP_", relation.name, type), "c:ss", relation.compute,
                     {.formats = formats,
                      .commuted = NameOf("S_CMP_", relation.mirrored, type),
                      .family = "CMP",
                      .traits = kReadsMode,
                      .needs = formats[1] == 'f' ? kGfx12 : kNowhere});
      }
    }
  }
  table.Vector("V_CMP_CLASS_F32", "k:av", "m:~aa", IsOfClass<23, 32>,
               {.formats = ".f.", .sdwa = false});
  table.Vector("V_CMP_CLASS_F64", "k:Av", "m:~Aa", IsOfClass<52, 64>, {.formats = ".d."});
}

}  // namespace rwfuzz::mir
