// sort and topk.
#include <numeric>

#include "dialects/hlo/operators/applying.h"
#include "tensor/kernels/groups.h"

namespace rwfuzz::hlo {
namespace {

constexpr AttributeRule kStable = NumberOf("is_stable");

Inferred InferSort(const NodeView& view) {
  RWFUZZ_RETURN_IF_ERROR(CheckAlike(view, 0, view.operand_count()));
  const Ints& axes = List(view, kDimensions.name);
  RWFUZZ_RETURN_IF_ERROR(CheckAxes(axes, view.rank(0)));
  if (axes.size() != 1) return Invalid("it needs one dimension");
  ResultTypes types;
  for (size_t i = 0; i < view.operand_count(); ++i) types.push_back(view.type(i));
  return AllOf(view, std::move(types));
}

void DrawSort(Draft& draft) {
  const Type first = draft.Take({.min_rank = 1});
  const DTypes types = TakeAlike(draft, first, draft.random().Pick({1, 1, 2, 2, 3}));
  draft.Set(
      kDimensions.name,
      Ints{draft.Percent(60) ? first.rank() - 1 : draft.random().Between(0, first.rank() - 1)});
  draft.Set(kStable.name, int64_t{draft.Percent(65)});
  draft.AddRegion(DrawComparator(types, draft.random()));
  draft.SetResultCount(types.size());
}

// Sorts one row of the operands with the node's comparator.
class Sorter {
 public:
  Sorter(Evaluation& run, std::vector<Tuple> items)
      : run_(run), items_(std::move(items)), order_(items_.size()) {
    std::iota(order_.begin(), order_.end(), 0);
  }

  // False unless the comparator is a strict weak order on them. A real sort may then crash.
  bool Sort() {
    for (size_t width = 1; width < order_.size(); width *= 2) MergeRuns(width);
    for (size_t i = 0; i < order_.size(); ++i)
      classes_.push_back(i == 0 ? 0 : classes_.back() + (Before(order_[i - 1], order_[i]) ? 1 : 0));
    // All pairs of a short row, and of a long one those at doubling distances.
    for (size_t gap = 0; gap < order_.size();
         gap += order_.size() <= 8 ? 1 : std::max<size_t>(gap, 1)) {
      for (size_t i = 0; i + gap < order_.size() && consistent_; ++i) {
        if (Before(order_[i + gap], order_[i]) ||
            (gap > 1 && Before(order_[i], order_[i + gap]) != (classes_[i] < classes_[i + gap])))
          consistent_ = false;
      }
    }
    return consistent_;
  }

  std::vector<Tuple> Sorted() {
    std::vector<Tuple> sorted;
    sorted.reserve(order_.size());
    for (const size_t item : order_) sorted.push_back(items_[item]);
    for (size_t i = 1; i < sorted.size(); ++i) {
      if (!IsCertain(sorted[i - 1], sorted[i], classes_[i - 1] == classes_[i]))
        return {sorted.size(), Tuple(sorted[0].size(), Element::Unknown())};
    }
    for (size_t first = 0; first < sorted.size() && !run_.Flag(kStable.name);) {
      const auto tied = static_cast<size_t>(std::ranges::count(classes_, classes_[first]));
      Confuse(absl::MakeSpan(sorted).subspan(first, tied));
      first += tied;
    }
    return sorted;
  }

 private:
  Element Compare(const Tuple& a, const Tuple& b, bool without_errors) {
    Tuple arguments;
    for (size_t i = 0; i < a.size(); ++i) arguments.insert(arguments.end(), {a[i], b[i]});
    for (Element& argument : arguments) {
      if (without_errors && !argument.unknown())
        argument = {argument.bits, 0, std::abs(argument.magnitude)};
    }
    return Call(run_, 0, arguments)[0];
  }

  bool Before(size_t a, size_t b) {
    const Element before = Compare(items_[a], items_[b], true);
    consistent_ = consistent_ && before.exact();
    return before.bits != 0;
  }

  // Whether two neighbours stand so whatever their errors are.
  bool IsCertain(const Tuple& a, const Tuple& b, bool tied) {
    const auto is_sure = [](const Tuple& item) {
      return std::ranges::all_of(item, &Element::has_sure_bits);
    };
    return (is_sure(a) && is_sure(b)) ||
           (Compare(a, b, false).exact() && (!tied || Compare(b, a, false).exact()));
  }

  // The library's sorts need a valid order already.
  void MergeRuns(size_t width) {
    std::vector<size_t> merged;
    for (size_t first = 0; first < order_.size(); first += 2 * width) {
      const size_t middle = std::min(first + width, order_.size());
      const size_t end = std::min(middle + width, order_.size());
      for (size_t left = first, right = middle; left < middle || right < end;) {
        const bool takes_right =
            left == middle || (right < end && Before(order_[right], order_[left]));
        merged.push_back(order_[takes_right ? right++ : left++]);
      }
    }
    order_ = std::move(merged);
  }

  // Tied items may come in any order, which shows only where they differ.
  void Confuse(absl::Span<Tuple> tied) const {
    for (size_t i = 0; i < tied[0].size() && tied.size() > 1; ++i) {
      const Arithmetic math = run_.math(i);
      const bool alike = std::ranges::all_of(tied, [&](const Tuple& item) {
        const Element same = math.Equal(item[i], tied[0][i]);
        return same.exact() && same.bits != 0;
      });
      const Element each = !alike            ? Element::Unknown()
                           : math.is_float() ? Element::Computed(tied[0][i].real())
                                             : tied[0][i];
      for (Tuple& item : tied) item[i] = each;
    }
  }

  Evaluation& run_;
  const std::vector<Tuple> items_;
  std::vector<size_t> order_;
  // By place in the order. Tied items have the same one.
  std::vector<int> classes_;
  bool consistent_ = true;
};

void EvaluateSort(Evaluation& run) {
  if (run.result().size() == 0) return;
  const size_t count = run.operand_count();
  const kernels::Groups rows(run.shape(0), List(run, kDimensions.name));
  for (int64_t row = 0; row < rows.count() && !run.declined(); ++row) {
    std::vector<Tuple> items(rows.size());
    for (int64_t i = 0; i < rows.size(); ++i)
      items[i] = TupleAt(run, 0, count, rows.Offset(row, i));
    if (items.size() > 1) {
      Sorter sorter(run, items);
      const bool valid = sorter.Sort();
      if (!valid) run.MayTrap();
      items = valid ? sorter.Sorted() : std::vector(items.size(), Tuple(count, Element::Unknown()));
    }
    for (int64_t i = 0; i < rows.size(); ++i) {
      for (size_t operand = 0; operand < count; ++operand)
        run.result(operand)[rows.Offset(row, i)] = items[i][operand];
    }
  }
}

constexpr Control kSorting = {
    .flow = Flow::kApply,
    .regions = kToApply,
    .arguments = [](const NodeView& view) -> Inferred {
      ResultTypes types;
      for (size_t i = 0; i < view.operand_count(); ++i)
        types.insert(types.end(), 2, {view.dtype(i)});
      return types;
    },
    .yields = [](const NodeView& /*view*/,
                 size_t /*region*/) { return ResultTypes{{DType::kBool}}; }};

Inferred InferTopK(const NodeView& view) {
  const int64_t k = view.Int("k", 0);
  if (view.rank(0) == 0 || k < 0 || k > view.shape(0).back())
    return Invalid(ToString(view.type(0)), " has no ", k, " elements in a row");
  Shape shape = view.shape(0);
  shape.back() = k;
  return ResultTypes{{view.dtype(0), shape}, {DType::kI32, shape}};
}

void DrawTopK(Draft& draft) {
  const int64_t length = draft.Take({.min_rank = 1, .nonempty = true}).shape.back();
  draft.Set("k", draft.random().Between(1, length));
  draft.Set("largest", int64_t{draft.Percent(70)});
  draft.SetResultCount(2);
}

// Of equal values the first comes first, but -0 counts as less than 0.
void EvaluateTopK(Evaluation& run) {
  if (run.result().size() == 0) return;
  const Arithmetic math = WrappingMath(run);
  const kernels::Groups rows(run.shape(0), {run.rank(0) - 1});
  const int64_t k = run.Int("k", 0);
  const auto is_zero = [&](const Element& a) { return math.is_float() && a.real() == 0; };
  for (int64_t row = 0; row < rows.count(); ++row) {
    const std::vector<Element> values = rows.Read(run.operand(0), row);
    const std::vector<Element> places = kernels::SortedPositions(math, values, run.Flag("largest"));
    const bool signs_matter = run.bounded() && std::ranges::any_of(values, [&](const Element& a) {
                                return is_zero(a) && (a.bits != 0 || !a.has_sure_bits());
                              });
    for (int64_t i = 0; i < k; ++i) {
      const Element value = places[i].exact() ? values[places[i].integer()] : Element::Unknown();
      const bool in_doubt = signs_matter && value.exact() && is_zero(value);
      run.result(0)[row * k + i] = in_doubt ? Element::Computed(0) : value;
      run.result(1)[row * k + i] = in_doubt ? Element::Unknown() : places[i];
    }
  }
}

}  // namespace

Rows SortingRows() {
  return {Applying(kSorting, {.name = "sort",
                              .attributes = {kDimensions, kStable},
                              .infer = InferSort,
                              .draw = DrawSort,
                              .eval = EvaluateSort,
                              .weight = 2.5}),
          {.name = "topk",
           .operands = {kShared},
           .types = kNumericTypes,
           .attributes = {NumberOf("k"), NumberOf("largest")},
           .required_results = 2,
           .infer = InferTopK,
           .draw = DrawTopK,
           .eval = EvaluateTopK}};
}

}  // namespace rwfuzz::hlo
