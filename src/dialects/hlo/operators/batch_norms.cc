// The three batch norms. Each takes a tensor, and vectors with an entry for each feature.
#include "dialects/hlo/operators/rows.h"
#include "tensor/kernels/groups.h"
#include "tensor/real_functions.h"

namespace rwfuzz::hlo {
namespace {

constexpr AttributeRule kFeature = NumberOf("feature_index");
constexpr AttributeRule kEpsilon = {"epsilon", AttributeKind::kReal, true};
// batch-norm-grad's last operand.
constexpr size_t kIncoming = 4;

bool IsGradient(const Operator& row) { return row.name == "batch-norm-grad"; }

Inferred InferBatchNorm(const NodeView& view) {
  const int64_t axis = view.Int(kFeature.name, 0);
  RWFUZZ_RETURN_IF_ERROR(CheckAxes({axis}, view.rank(0)));
  const Type vector = {view.dtype(0), {view.shape(0)[axis]}};
  for (size_t i = 1; i < view.operand_count(); ++i) {
    const Type& wanted = IsGradient(view.op()) && i == kIncoming ? view.type(0) : vector;
    if (view.type(i) != wanted) return Invalid("operand ", i, " must be ", ToString(wanted));
  }
  ResultTypes types = {view.type(0)};
  types.resize(view.op().required_results, vector);
  return types;
}

void DrawBatchNorm(Draft& draft) {
  const Type type = draft.Take({.min_rank = 1, .max_rank = 4, .nonempty = true});
  const int64_t axis = draft.random().Between(0, type.rank() - 1);
  for (size_t i = 1; i < draft.op().operands.size(); ++i)
    draft.TakeExactly(
        IsGradient(draft.op()) && i == kIncoming ? type : Type{type.dtype, {type.shape[axis]}});
  draft.Set(kFeature.name, axis);
  draft.Set(kEpsilon.name, RoundTo(DType::kF32, draft.random().Pick({1e-5, 1e-3, 0.5, 4.0, 16.0})));
  draft.SetResultCount(draft.op().required_results);
}

// The elements of one feature, and what is known of it.
class Feature {
 public:
  Feature(Evaluation& run, const kernels::Groups& groups, int64_t index)
      : math(run.math()), run_(run), groups_(groups), index_(index) {}

  std::vector<Element> All(size_t operand) const {
    return groups_.Read(run_.operand(operand), index_);
  }
  Element Entry(size_t operand) const { return run_.operand(operand)[index_]; }
  Element Factor(const Element& variance) const {
    return math.Apply(kRsqrt, math.Add(variance, math.Number(run_.Get(kEpsilon.name, 0.0))));
  }
  void Give(kernels::Elements elements) const { groups_.Write(elements, index_, run_.result()); }
  void Give(size_t result, const Element& entry) const { run_.result(result)[index_] = entry; }

  void Normalize(const Element& mean, const Element& variance) const {
    std::vector<Element> elements = All(0);
    const Element factor = Factor(variance);
    for (Element& x : elements)
      x = math.Add(math.Mul(math.Mul(math.Sub(x, mean), factor), Entry(1)), Entry(2));
    Give(elements);
  }

  const Arithmetic math;

 private:
  Evaluation& run_;
  const kernels::Groups& groups_;
  const int64_t index_;
};

void Infer(const Feature& feature) { feature.Normalize(feature.Entry(3), feature.Entry(4)); }

void Train(const Feature& feature) {
  const Arithmetic& math = feature.math;
  std::vector<Element> elements = feature.All(0);
  const Element mean = kernels::Mean(math, elements);
  for (Element& x : elements) x = math.Mul(math.Sub(x, mean), math.Sub(x, mean));
  const Element variance = kernels::Mean(math, elements);
  feature.Normalize(mean, variance);
  feature.Give(1, mean);
  feature.Give(2, variance);
}

// With z = (x - mean) N: dx = scale N (dy - mean(dy) - z mean(dy z)).
void Differentiate(const Feature& feature) {
  const Arithmetic& math = feature.math;
  const Element factor = feature.Factor(feature.Entry(3));
  std::vector<Element> z = feature.All(0);
  const std::vector<Element> incoming = feature.All(kIncoming);
  Accumulator plain(math);
  Accumulator weighted(math);
  Accumulator unscaled(math);
  std::vector<Element> centered(z.size());
  for (size_t i = 0; i < z.size(); ++i) {
    centered[i] = math.Sub(z[i], feature.Entry(2));
    z[i] = math.Mul(centered[i], factor);
    unscaled.Add(math.Mul(incoming[i], centered[i]));
    plain.Add(incoming[i]);
    weighted.Add(math.Mul(incoming[i], z[i]));
  }
  for (size_t i = 0; i < z.size(); ++i) {
    z[i] = math.Mul(math.Mul(feature.Entry(1), factor),
                    math.Sub(math.Sub(incoming[i], plain.Mean()), math.Mul(z[i], weighted.Mean())));
    // The divisions may come last, and what they divide may overflow.
    if (math.Mul(centered[i], unscaled.Total()).unknown() ||
        math.Mul(incoming[i], math.Number(static_cast<double>(z.size()))).unknown())
      z[i] = Element::Unknown();
  }
  feature.Give(z);
  feature.Give(1, unscaled.Total().unknown() ? Element::Unknown() : weighted.Total());
  feature.Give(2, plain.Total());
}

template <void (*kEach)(const Feature&)>
Operator BatchNorm(absl::string_view name, size_t operands, size_t results) {
  return {.name = name,
          .operands = std::vector(operands, kShared),
          .types = kFloatTypes,
          .attributes = {kEpsilon, kFeature},
          .required_results = results,
          .infer = InferBatchNorm,
          .draw = DrawBatchNorm,
          .eval =
              [](Evaluation& run) {
                if (run.operand(0).size() == 0) {
                  for (size_t i = 1; i < run.result_count(); ++i)
                    std::ranges::fill(run.result(i), Element::Unknown());
                  return;
                }
                const kernels::Groups groups(run.shape(0),
                                             OtherAxes({run.Int(kFeature.name, 0)}, run.rank(0)));
                for (int64_t i = 0; i < groups.count(); ++i) kEach(Feature(run, groups, i));
              },
          .weight = 0.5};
}

}  // namespace

Rows BatchNormRows() {
  return {BatchNorm<Infer>("batch-norm-inference", 5, 1),
          BatchNorm<Train>("batch-norm-training", 3, 3),
          BatchNorm<Differentiate>("batch-norm-grad", 5, 3)};
}

}  // namespace rwfuzz::hlo
