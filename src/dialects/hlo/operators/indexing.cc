// gather and scatter. Both pair the elements of a tensor of slices with those of an operand.
#include "absl/algorithm/container.h"
#include "dialects/hlo/operators/applying.h"

namespace rwfuzz::hlo {
namespace {

// What each of the two calls the lists of Pairing, in that order.
using ListNames = std::array<absl::string_view, 5>;
constexpr ListNames kGatherLists = {"offset_dims", "collapsed_slice_dims", "start_index_map",
                                    "operand_batching_dims", "start_indices_batching_dims"};
constexpr ListNames kScatterLists = {"update_window_dims", "inserted_window_dims",
                                     "scatter_dims_to_operand_dims", "input_batching_dims",
                                     "scatter_indices_batching_dims"};
constexpr AttributeRule kVectorAxis = NumberOf("index_vector_dim");
constexpr AttributeRule kSorted = NumberOf("indices_are_sorted");
constexpr AttributeRule kUnique = NumberOf("unique_indices");
// More would make a long literal.
constexpr int64_t kMostDrawnIndices = 256;

struct Pairing {
  Ints window;            // The axes of the slices that run within one slice.
  Ints collapsed;         // The operand's axes that a slice has one element of, and drops.
  Ints indexed;           // The operand's axes that the entries of an index stand for.
  Ints batching;          // Those that follow an axis of the indices,
  Ints indices_batching;  // and those axes.
  int64_t vector_axis = 0;
  Shape operand;
  Shape indices;

  std::array<Ints*, 5> lists() {
    return {&window, &collapsed, &indexed, &batching, &indices_batching};
  }

  static Pairing Of(const NodeView& view, const ListNames& names, size_t indices_operand) {
    Pairing pairing = {.vector_axis = view.Int(kVectorAxis.name, 0),
                       .operand = view.shape(0),
                       .indices = view.shape(indices_operand)};
    for (size_t i = 0; i < names.size(); ++i) *pairing.lists()[i] = List(view, names[i]);
    return pairing;
  }

  static Ints Joined(Ints first, const Ints& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
  }
  // Of the operand, those that the slices keep.
  Ints KeptAxes() const { return OtherAxes(Joined(collapsed, batching), std::ssize(operand)); }
  // Of the indices, those that tell one index from another.
  Ints OuterAxes() const { return OtherAxes({vector_axis}, std::ssize(indices)); }

  absl::Status Check() const {
    if (vector_axis < 0 || vector_axis > std::ssize(indices))
      return Invalid("its index_vector_dim is out of range");
    RWFUZZ_RETURN_IF_ERROR(CheckAxes(Joined(collapsed, batching), std::ssize(operand)));
    RWFUZZ_RETURN_IF_ERROR(CheckAxes(Joined(indexed, batching), std::ssize(operand)));
    RWFUZZ_RETURN_IF_ERROR(CheckAxes(indices_batching, std::ssize(indices)));
    RWFUZZ_RETURN_IF_ERROR(CheckAxes(window, std::ssize(window) + std::ssize(OuterAxes())));
    for (const Ints* axes : {&window, &collapsed, &batching}) {
      if (!std::ranges::is_sorted(*axes))
        return Invalid("dimensions ", ToString(*axes), " are not sorted");
    }
    if (std::ssize(indexed) != (vector_axis < std::ssize(indices) ? indices[vector_axis] : 1))
      return Invalid("its indices need ", indexed.size(), " entries each");
    if (absl::c_linear_search(indices_batching, vector_axis) ||
        SizesAlong(operand, batching) != SizesAlong(indices, indices_batching))
      return Invalid("its batching dimensions differ");
    if (window.size() != KeptAxes().size())
      return Invalid("its slices need ", KeptAxes().size(), " dimensions");
    return absl::OkStatus();
  }

  // `slice` has a size for each of the operand's axes.
  Shape ShapeOfSlices(IntSpan slice) const {
    Shape shape = SizesAlong(indices, OuterAxes());
    const Ints kept = KeptAxes();
    for (size_t i = 0; i < window.size(); ++i)
      shape.insert(shape.begin() + window[i], slice[kept[i]]);
    return shape;
  }
};

// Where one slice starts in the operand, and in the tensor of slices.
struct Slice {
  std::vector<absl::int128> start;
  bool certain = true;
  int64_t first = 0;
};

std::vector<Slice> SlicesOf(const Pairing& pairing, const Tensor& indices, const Shape& all) {
  const Ints outer = pairing.OuterAxes();
  const Ints strides = StridesOf(indices.shape());
  const Ints outer_strides = SizesAlong(strides, outer);
  const int64_t step = pairing.vector_axis < indices.rank() ? strides[pairing.vector_axis] : 0;
  const Ints slice_strides = SizesAlong(StridesOf(all), OtherAxes(pairing.window, std::ssize(all)));
  std::vector<Slice> slices;
  for (Odometer at(SizesAlong(indices.shape(), outer)); !at.done(); at.Next()) {
    Slice& slice = slices.emplace_back();
    slice.start.resize(pairing.operand.size());
    slice.first = at.Offset(slice_strides);
    for (int64_t i = 0; i < std::ssize(pairing.indexed); ++i) {
      const Element entry = indices[at.Offset(outer_strides) + i * step];
      slice.start[pairing.indexed[i]] = ToInteger(indices.dtype(), entry);
      slice.certain = slice.certain && entry.exact();
    }
    for (size_t i = 0; i < pairing.batching.size(); ++i) {
      const int64_t axis = pairing.indices_batching[i];
      slice.start[pairing.batching[i]] = at.index()[axis - (axis > pairing.vector_axis ? 1 : 0)];
    }
  }
  return slices;
}

// The node may promise that its indices are sorted. Both orders of their entries must then agree.
bool KeepsOrder(const Evaluation& run, const Pairing& pairing, absl::Span<const Slice> slices) {
  const auto as_listed = [&](const Slice& slice) {
    std::vector<absl::int128> entries;
    for (const int64_t axis : pairing.indexed) entries.push_back(slice.start[axis]);
    return entries;
  };
  return !run.Flag(kSorted.name) || (std::ranges::all_of(slices, &Slice::certain) &&
                                     std::ranges::is_sorted(slices, {}, &Slice::start) &&
                                     std::ranges::is_sorted(slices, {}, as_listed));
}

// Calls `visit` with each element's offset among the slices and in the operand, or -1 outside it.
void ForEachPair(const Pairing& pairing, const Shape& all, const Slice& slice,
                 absl::FunctionRef<void(int64_t, int64_t)> visit) {
  const Ints kept = pairing.KeptAxes();
  const Ints strides = SizesAlong(StridesOf(all), pairing.window);
  for (Odometer at(SizesAlong(all, pairing.window)); !at.done(); at.Next()) {
    int64_t offset = 0;
    for (size_t axis = 0, next = 0; axis < slice.start.size() && offset >= 0; ++axis) {
      const bool runs = next < kept.size() && kept[next] == static_cast<int64_t>(axis);
      const absl::int128 place = slice.start[axis] + (runs ? at.index()[next++] : 0);
      const int64_t size = pairing.operand[axis];
      offset = place >= 0 && place < size ? offset * size + static_cast<int64_t>(place) : -1;
    }
    visit(slice.first + at.Offset(strides), offset);
  }
}

Tensor SomeIndices(Draft& draft, const Pairing& pairing, DType dtype, bool sorted) {
  Tensor indices({dtype, pairing.indices});
  const bool inside = draft.Percent(60);
  const bool has_vectors = pairing.vector_axis < indices.rank();
  for (Odometer at(indices.shape()); !at.done(); at.Next()) {
    const int64_t size =
        pairing.operand[pairing.indexed[has_vectors ? at.index()[pairing.vector_axis] : 0]];
    const int64_t place = sorted   ? at.position() * size / indices.size()
                          : inside ? draft.random().Between(0, size - 1)
                                   : draft.random().Between(-2, size + 1);
    indices[at.position()] = ElementOf(dtype, static_cast<double>(place));
  }
  return indices;
}

// Takes the indices, and gives the size of a slice along each of the operand's axes.
Shape DrawPairing(Draft& draft, const ListNames& names, Pairing& pairing) {
  Random& random = draft.random();
  Shape slice(pairing.operand.size(), 1);
  const size_t surely_indexed = random.Index(slice.size());
  for (size_t axis = 0; axis < slice.size(); ++axis) {
    const auto own = static_cast<int64_t>(axis);
    if (axis != surely_indexed && draft.Percent(15)) {
      pairing.batching.push_back(own);
      continue;
    }
    const bool indexed = axis == surely_indexed || draft.Percent(35);
    if (indexed) pairing.indexed.push_back(own);
    if (draft.Percent(indexed ? 55 : 10)) {
      pairing.collapsed.push_back(own);
    } else {
      slice[axis] = draft.Percent(indexed ? 20 : 75) ? pairing.operand[axis]
                                                     : random.Between(1, pairing.operand[axis]);
    }
  }
  if (draft.Percent(30)) random.Shuffle(pairing.indexed);
  pairing.indices = SizesAlong(pairing.operand, pairing.batching);
  pairing.indices_batching = Iota(std::ssize(pairing.batching));
  const auto insert_axis = [&](int64_t axis, int64_t size) {
    pairing.indices.insert(pairing.indices.begin() + axis, size);
    for (int64_t& batching : pairing.indices_batching) batching += batching >= axis ? 1 : 0;
  };
  for (int more = random.Pick({0, 1, 1, 1, 2}); more > 0; --more)
    insert_axis(random.Between(0, std::ssize(pairing.indices)), draft.Dimension());
  pairing.vector_axis = std::ssize(pairing.indices);
  if (draft.Percent(25)) pairing.vector_axis = random.Between(0, pairing.vector_axis);
  if (pairing.indexed.size() > 1 || pairing.vector_axis < std::ssize(pairing.indices) ||
      draft.Percent(70))
    insert_axis(pairing.vector_axis, std::ssize(pairing.indexed));
  const auto outer = std::ssize(pairing.OuterAxes());
  pairing.window = Iota(outer + std::ssize(pairing.KeptAxes()));
  if (draft.Percent(35)) random.Shuffle(pairing.window);
  pairing.window.erase(pairing.window.begin(), pairing.window.begin() + outer);
  std::ranges::sort(pairing.window);
  for (size_t i = 0; i < names.size(); ++i) draft.Set(names[i], *pairing.lists()[i]);
  draft.Set(kVectorAxis.name, pairing.vector_axis);

  const DType dtype = draft.Percent(70) ? DType::kI32 : PickType(kIntegerTypes, random);
  const bool sorted = pairing.indexed.size() == 1 && pairing.batching.empty() && draft.Percent(15);
  draft.Set(kSorted.name, int64_t{sorted});
  if (sorted || (ElementCount(pairing.indices) <= kMostDrawnIndices && draft.Percent(45))) {
    draft.TakeConstant(SomeIndices(draft, pairing, dtype, sorted));
  } else {
    draft.TakeExactly({dtype, pairing.indices});
  }
  return slice;
}

Inferred InferGather(const NodeView& view) {
  const Pairing pairing = Pairing::Of(view, kGatherLists, 1);
  RWFUZZ_RETURN_IF_ERROR(pairing.Check());
  const Ints& slice = List(view, "slice_sizes");
  if (slice.size() != pairing.operand.size()) return Invalid("it needs a size for each axis");
  const Ints kept = pairing.KeptAxes();
  for (int64_t axis = 0; axis < view.rank(0); ++axis) {
    const bool dropped = !absl::c_linear_search(kept, axis);
    if (slice[axis] < 0 || slice[axis] > pairing.operand[axis] || (dropped && slice[axis] > 1))
      return Invalid(ToString(slice), " is no slice of ", ToString(view.type(0)));
    // It would make elements out of none.
    if (dropped && slice[axis] == 0) return Undetermined();
  }
  return ResultTypes{{view.dtype(0), pairing.ShapeOfSlices(slice)}};
}

void DrawGather(Draft& draft) {
  Pairing pairing = {.operand = draft.Take({.min_rank = 1, .max_rank = 4, .nonempty = true}).shape};
  draft.Set("slice_sizes", DrawPairing(draft, kGatherLists, pairing));
}

// Each start is clamped so that the slice lies inside.
void EvaluateGather(Evaluation& run) {
  Tensor& result = run.result();
  if (result.size() == 0) return;
  const Pairing pairing = Pairing::Of(run, kGatherLists, 1);
  const Ints& sizes = List(run, "slice_sizes");
  std::vector<Slice> slices = SlicesOf(pairing, run.operand(1), result.shape());
  const bool defined = KeepsOrder(run, pairing, slices);
  for (Slice& slice : slices) {
    for (const int64_t axis : pairing.indexed)
      slice.start[axis] =
          std::clamp<absl::int128>(slice.start[axis], 0, pairing.operand[axis] - sizes[axis]);
    ForEachPair(pairing, result.shape(), slice, [&](int64_t to, int64_t from) {
      result[to] = defined && slice.certain ? run.operand(0)[from] : Element::Unknown();
    });
  }
}

// The operands, then their indices, then their updates.
size_t ScatteredCount(const NodeView& view) { return view.operand_count() / 2; }

Inferred InferScatter(const NodeView& view) {
  const size_t count = ScatteredCount(view);
  if (count == 0 || view.operand_count() % 2 == 0 || !kIntegerTypes.contains(view.dtype(count)))
    return Invalid("it needs operands, indices and as many updates");
  RWFUZZ_RETURN_IF_ERROR(CheckAlike(view, 0, count));
  RWFUZZ_RETURN_IF_ERROR(CheckOnePrecision(view));
  RWFUZZ_RETURN_IF_ERROR(CheckAlike(view, count + 1, view.operand_count()));
  const Pairing pairing = Pairing::Of(view, kScatterLists, count);
  RWFUZZ_RETURN_IF_ERROR(pairing.Check());
  const Shape& updates = view.shape(count + 1);
  const Ints kept = pairing.KeptAxes();
  Shape slice(pairing.operand.size());
  for (size_t i = 0; i < kept.size() && pairing.window[i] < std::ssize(updates); ++i)
    slice[kept[i]] = std::min(updates[pairing.window[i]], pairing.operand[kept[i]]);
  if (updates != pairing.ShapeOfSlices(slice))
    return Invalid("updates of shape ", ToString(updates), " do not fit its operand and indices");
  ResultTypes types;
  for (size_t i = 0; i < count; ++i) {
    if (view.dtype(count + 1 + i) != view.dtype(i)) return Invalid("its updates have another type");
    types.push_back(view.type(i));
  }
  return AllOf(view, std::move(types));
}

void DrawScatter(Draft& draft) {
  const Type first = draft.Take({.min_rank = 1, .max_rank = 4, .nonempty = true});
  const DTypes types = TakeAlike(draft, first, draft.Percent(85) ? 1 : 2);
  Pairing pairing = {.operand = first.shape};
  const Shape slice = DrawPairing(draft, kScatterLists, pairing);
  const Shape updates = pairing.ShapeOfSlices(slice);
  for (const DType dtype : types) draft.TakeExactly({dtype, updates});
  const int64_t slices = ElementCount(SizesAlong(pairing.indices, pairing.OuterAxes()));
  draft.Set(kUnique.name, int64_t{draft.Percent(slices <= 2 ? 40 : 5)});
  draft.AddRegion(DrawUpdate(types, draft.random()));
  draft.SetResultCount(types.size());
}

// A slice that lies outside is skipped. Where a part of it does, compilers differ on the rest.
void EvaluateScatter(Evaluation& run) {
  const size_t count = ScatteredCount(run);
  for (size_t i = 0; i < count; ++i) run.result(i) = run.operand(i);
  const Shape& updates = run.shape(count + 1);
  if (ElementCount(updates) == 0 || run.result().size() == 0) return;
  const Pairing pairing = Pairing::Of(run, kScatterLists, count);
  const std::vector<Slice> slices = SlicesOf(pairing, run.operand(count), updates);
  bool defined = KeepsOrder(run, pairing, slices) && std::ranges::all_of(slices, &Slice::certain);
  std::vector<std::vector<Tuple>> arriving(run.result().size());
  std::vector<bool> doubtful(arriving.size());
  for (const Slice& slice : slices) {
    bool whole = true;
    ForEachPair(pairing, updates, slice,
                [&](int64_t /*from*/, int64_t to) { whole = whole && to >= 0; });
    ForEachPair(pairing, updates, slice, [&](int64_t from, int64_t to) {
      if (to < 0) return;
      defined = defined && (arriving[to].empty() || !run.Flag(kUnique.name));
      doubtful[to] = doubtful[to] || !whole;
      arriving[to].push_back(TupleAt(run, count + 1, count, from));
    });
  }
  for (int64_t at = 0; at < std::ssize(arriving); ++at) {
    const Tuple updated = defined && !doubtful[at]
                              ? Updated(run, TupleAt(run, 0, count, at), std::move(arriving[at]))
                              : Tuple(count, Element::Unknown());
    for (size_t i = 0; i < count; ++i) run.result(i)[at] = updated[i];
  }
}

constexpr Control kScattering = {
    .flow = Flow::kApply,
    .regions = kToApply,
    .arguments = [](const NodeView& view) -> Inferred {
      return ScalarTypes(view, ScatteredCount(view), 2);
    },
    .yields = [](const NodeView& view,
                 size_t /*region*/) { return ScalarTypes(view, ScatteredCount(view)); }};

std::vector<AttributeRule> PairingAttributes(const ListNames& names, AttributeRule last) {
  std::vector<AttributeRule> rules;
  for (const absl::string_view name : names) rules.push_back(ListOf(name));
  rules.insert(rules.end(), {kVectorAxis, kSorted, last});
  return rules;
}

}  // namespace

Rows IndexingRows() {
  return {{.name = "gather",
           .operands = {kShared, Of(kIntegerTypes)},
           .types = kAnyType,
           .attributes = PairingAttributes(kGatherLists, ListOf("slice_sizes")),
           .role = Role::kLookup,
           .infer = InferGather,
           .draw = DrawGather,
           .eval = EvaluateGather,
           .weight = 4},
          Applying(kScattering, {.name = "scatter",
                                 .attributes = PairingAttributes(kScatterLists, kUnique),
                                 .infer = InferScatter,
                                 .draw = DrawScatter,
                                 .eval = EvaluateScatter,
                                 .weight = 4})};
}

}  // namespace rwfuzz::hlo
