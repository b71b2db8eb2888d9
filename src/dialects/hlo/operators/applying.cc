#include "dialects/hlo/operators/applying.h"

#include <algorithm>
#include <bit>

namespace rwfuzz::hlo {
namespace {

// With few items, two wrong orders agree too easily.
int ShufflesFor(size_t items) { return items <= 1 ? 0 : items <= 8 ? 4 : 1; }

class Folder {
 public:
  Folder(Evaluation& run, size_t region) : run_(run), region_(region) {}

  Tuple Combine(Tuple a, const Tuple& b) {
    a.insert(a.end(), b.begin(), b.end());
    return Call(run_, region_, a);
  }
  Tuple InTurn(Tuple total, absl::Span<const Tuple> items) {
    for (const Tuple& item : items) total = Combine(std::move(total), item);
    return total;
  }
  Tuple AsTree(absl::Span<const Tuple> items) {
    if (items.size() == 1) return items[0];
    const size_t half = items.size() / 2;
    Tuple left = AsTree(items.first(half));
    return Combine(std::move(left), AsTree(items.subspan(half)));
  }

  // Takes the result of one more way.
  void Admit(const Tuple& other) {
    if (agreed_.empty()) agreed_ = other;
    for (size_t i = 0; i < other.size(); ++i) {
      const DType dtype = run_.yielded(region_, i).dtype;
      Element& agreed = agreed_[i];

      if (!IsFloat(dtype) || (agreed.exact() && other[i].exact())) {
        if (!other[i].exact() || !SameNumber(dtype, agreed, other[i])) agreed.error = INFINITY;
        continue;
      }
      const double gap = std::abs(agreed.real() - other[i].real());
      agreed.error = gap <= agreed.error + other[i].error
                         ? std::max(agreed.error, gap + other[i].error)
                         : INFINITY;
    }
  }

  // An order that was not tried may round once more for each item.
  Tuple Agreed(size_t items) {
    for (size_t i = 0; i < agreed_.size(); ++i) {
      const DType dtype = run_.yielded(region_, i).dtype;
      Element& agreed = agreed_[i];
      if (!IsFloat(dtype) || items == 0) continue;
      if (agreed.exact()) {
        agreed = Element::Computed(agreed.real());
      } else if (items > 1) {
        agreed.error += static_cast<double>(items) * run_.MathIn(dtype).unit() * agreed.magnitude;
      }
    }
    return agreed_;
  }

 private:
  static bool SameNumber(DType dtype, const Element& a, const Element& b) {
    return IsFloat(dtype) ? a.real() == b.real() : a.bits == b.bits;
  }

  Evaluation& run_;
  const size_t region_;
  Tuple agreed_;
};

}  // namespace

Operator Applying(const Control& control, Operator row) {
  row.control = &control;
  if (row.operands.empty()) row.operands = {Of(kAnyType), OneOrMore(Of(kAnyType))};
  row.types = kAnyType;
  return row;
}

ResultTypes ScalarTypes(const NodeView& view, size_t count, int times) {
  ResultTypes types;
  for (size_t i = 0; i < count * times; ++i) types.push_back({view.dtype(i % count)});
  return types;
}

absl::Status CheckAlike(const NodeView& view, size_t first, size_t end) {
  for (size_t i = first; i < end; ++i) {
    if (!view.type(i).known()) return Undetermined();
    if (view.shape(i) != view.shape(first))
      return Invalid("shapes ", ToString(view.shape(first)), " and ", ToString(view.shape(i)),
                     " differ");
  }
  return absl::OkStatus();
}

absl::Status CheckOnePrecision(const NodeView& view) {
  TypeSet floats;
  for (size_t i = 0; i < view.operand_count(); ++i) floats = floats | (kFloatTypes & view.dtype(i));
  return std::popcount(floats.bits()) > 1 ? Undetermined() : absl::OkStatus();
}

DTypes TakeAlike(Draft& draft, const Type& first, size_t count) {
  DTypes types = {first.dtype};
  while (types.size() < count) {
    DType dtype = draft.random().Pick(
        {first.dtype, DType::kI32, DType::kI32, PickType(kAnyType, draft.random())});
    if (const auto* real = std::ranges::find_if(types, IsFloat);
        IsFloat(dtype) && real != types.end())
      dtype = *real;
    types.push_back(dtype);
    draft.TakeExactly({types.back(), first.shape});
  }
  return types;
}

Tuple TupleAt(const Evaluation& run, size_t first, size_t count, int64_t offset) {
  Tuple tuple;
  for (size_t i = first; i < first + count; ++i) tuple.push_back(run.operand(i)[offset]);
  return tuple;
}

Tuple Call(Evaluation& run, size_t region, const Tuple& arguments) {
  Tuple results(run.yield_count(region), Element::Unknown());
  if (run.declined()) return results;
  Values values;
  values.reserve(arguments.size());
  for (const Element& element : arguments)
    values.push_back(Share(Tensor(run.argument(region, values.size()), element)));
  const std::optional<Values> yields = run.machine()->RunRegion(region, values);
  if (!yields) run.Decline();
  for (size_t i = 0; yields && i < results.size(); ++i) results[i] = (*(*yields)[i])[0];
  return results;
}

Tuple Reduced(Evaluation& run, size_t region, const Tuple& initial, std::vector<Tuple> items) {
  Folder folder(run, region);
  if (!run.bounded()) return folder.InTurn(initial, items);
  folder.Admit(folder.InTurn(initial, items));
  folder.Admit(items.empty() ? folder.Combine(initial, initial) : folder.AsTree(items));
  std::ranges::reverse(items);
  if (!items.empty())
    folder.Admit(
        folder.Combine(folder.InTurn(items[0], absl::MakeSpan(items).subspan(1)), initial));
  const size_t count = items.size();
  items.insert(items.end(), 2, initial);
  Random random(count);
  for (int shuffle = 0; shuffle < ShufflesFor(count); ++shuffle) {
    random.Shuffle(items);
    folder.Admit(shuffle % 2 == 0 ? folder.AsTree(items) : folder.InTurn(initial, items));
  }
  return folder.Agreed(count);
}

Tuple Updated(Evaluation& run, const Tuple& current, std::vector<Tuple> items) {
  Folder folder(run, 0);
  if (items.size() <= 1 || !run.bounded()) return folder.InTurn(current, items);
  folder.Admit(folder.InTurn(current, items));
  // Each of a few items comes last once.
  for (size_t turn = 1; turn < std::min<size_t>(items.size(), 8); ++turn) {
    std::ranges::rotate(items, items.begin() + 1);
    folder.Admit(folder.InTurn(current, items));
  }
  std::ranges::reverse(items);
  folder.Admit(folder.InTurn(current, items));
  return folder.Agreed(items.size());
}

}  // namespace rwfuzz::hlo
