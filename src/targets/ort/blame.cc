#include "targets/ort/blame.h"

#include <algorithm>

#include "absl/strings/match.h"

namespace rwfuzz::ort {
namespace {

// These hide behind the rule-based transformers, and never log their own names.
constexpr const char* kRewriteRules[] = {
    "EliminateIdentity",
    "EliminateSlice",
    "UnsqueezeElimination",
    "EliminateDropout",
    "ExpandElimination",
    "CastElimination",
    "CastChainElimination",
    "PreShapeNodeElimination",
    "NoopElimination",
    "DivMulFusion",
    "FuseReluClip",
    "GemmSumFusion",
    "GemmTransposeFusion",
    "NotWhereFusion",
    "ConvAddFusion",
    "ConvMulFusion",
    "ConvBNFusion",
    "Pad_Fusion",
    "MatMul_BatchNormalization_Fusion",
    "ClipQuantRewrite",
    "ReluQuantRewrite",
    "LabelEncoderFusion",
};

bool IsRuleGroup(const std::string& name) { return absl::EndsWith(name, "RuleBasedTransformer"); }

class Search {
 public:
  Search(const Verdict& fault, const Expectation& expectation, Sessions& sessions)
      : fault_(fault), expectation_(expectation), sessions_(sessions) {}

  absl::StatusOr<Culprit> Run(int stages_left = 3) {
    Culprit suspects = AllOptimizers(sessions_);
    if (!Cures(suspects)) {
      // A rule that a later version added is only known by its group.
      std::ranges::copy_if(sessions_.transformers(), std::back_inserter(suspects), IsRuleGroup);
      if (!Cures(suspects)) suspects.clear();
    }
    Culprit singles;
    CollectSingleCures(suspects, singles);
    Culprit actors;
    std::optional<Expectation> stage;
    for (const std::string& name : singles) {
      std::optional<Expectation> prepared = StageSetBy(name);
      if (!prepared) actors.push_back(name);
      if (prepared) stage = std::move(prepared);
    }
    // Only a cure by several optimizers is left, which shows once the stage is set.
    if (actors.empty() && stage && stages_left > 0)
      return Search(fault_, *stage, sessions_).Run(stages_left - 1);
    if (actors.empty()) actors = singles;
    Culprit culprit = actors.empty() ? Minimized(std::move(suspects)) : Culprit{Likeliest(actors)};
    RWFUZZ_RETURN_IF_ERROR(status_);
    return culprit;
  }

 private:
  Verdict Without(absl::Span<const std::string> names, const Expectation& expectation) {
    const absl::StatusOr<Verdict> verdict =
        JudgeWithout({names.begin(), names.end()}, expectation, sessions_);
    status_.Update(verdict.status());
    return verdict.value_or(fault_);
  }

  // A model may show another fault once this one is gone.
  bool Cures(absl::Span<const std::string> names) {
    return !Without(names, expectation_).Resembles(fault_);
  }

  // `names` together are a cure.
  void CollectSingleCures(absl::Span<const std::string> names, Culprit& singles) {
    if (names.size() == 1) singles.push_back(names.front());
    if (names.size() <= 1) return;
    for (const auto half : {names.first(names.size() / 2), names.subspan(names.size() / 2)}) {
      if (Cures(half)) CollectSingleCures(half, singles);
    }
  }

  // For a fault that several optimizers have, each stepping in when the other is off.
  Culprit Minimized(Culprit names) {
    for (ptrdiff_t chunk = (std::ssize(names) + 1) / 2; chunk > 0; chunk /= 2) {
      for (ptrdiff_t first = 0; first < std::ssize(names);) {
        Culprit rest = names;
        rest.erase(rest.begin() + first, rest.begin() + std::min(first + chunk, std::ssize(rest)));
        if (!rest.empty() && Cures(rest)) {
          names = std::move(rest);
        } else {
          first += chunk;
        }
      }
    }
    return names;
  }

  // The same expectation, of the model that the optimizers other than `held_back` make.
  std::optional<Expectation> Prepared(const Culprit& held_back) {
    absl::StatusOr<SessionResult> result = sessions_.Run(
        expectation_.workload, {.disabled = held_back, .wants_optimized_model = true});
    status_.Update(result.status());
    if (!result.ok() || result->reply.optimized_model.empty()) return std::nullopt;
    Expectation prepared = expectation_;
    prepared.workload.model = std::move(result->reply.optimized_model);
    return prepared;
  }

  // The model after `name` alone, if that is still right and another optimizer then breaks it.
  std::optional<Expectation> StageSetBy(const std::string& name) {
    Culprit others = AllOptimizers(sessions_);
    std::erase(others, name);
    std::optional<Expectation> prepared = Prepared(others);
    const bool sets_stage = prepared &&
                            !Without(AllOptimizers(sessions_), *prepared).is_finding() &&
                            Without({name}, *prepared).is_finding();
    return sets_stage ? prepared : std::nullopt;
  }

  // Whether `name` goes wrong by itself on the model that the other `singles` prepare.
  bool FailsOnPreparedModel(const std::string& name, const Culprit& held_back, Culprit singles) {
    const std::optional<Expectation> prepared = Prepared(held_back);
    if (!prepared || Without(singles, *prepared).Resembles(fault_)) return false;
    std::erase(singles, name);
    return Without(singles, *prepared).Resembles(fault_);
  }

  // Each of `singles` is a cure, but most only set the stage.
  std::string Likeliest(const Culprit& singles) {
    if (singles.size() == 1) return singles.front();
    for (auto name = singles.rbegin(); name != singles.rend(); ++name) {
      // Left to run, a later optimizer may take the pattern for itself.
      Culprit later = AllOptimizers(sessions_);
      later.erase(later.begin(), std::ranges::find(later, *name));
      if (FailsOnPreparedModel(*name, {*name}, singles) ||
          FailsOnPreparedModel(*name, later, singles))
        return *name;
    }
    // None does, so one leaves damage in memory that another trips over. Fusions rewire the most.
    const auto fusion = std::find_if(singles.rbegin(), singles.rend(), [](const std::string& name) {
      return absl::StrContains(name, "Fusion");
    });
    return fusion != singles.rend() ? *fusion : singles.back();
  }

  const Verdict& fault_;
  const Expectation& expectation_;
  Sessions& sessions_;
  absl::Status status_;
};

}  // namespace

Culprit AllOptimizers(const Sessions& sessions) {
  Culprit names(std::begin(kRewriteRules), std::end(kRewriteRules));
  std::ranges::remove_copy_if(sessions.transformers(), std::back_inserter(names), IsRuleGroup);
  return names;
}

absl::StatusOr<Verdict> JudgeWithout(const Culprit& optimizers, const Expectation& expectation,
                                     Sessions& sessions) {
  RWFUZZ_ASSIGN_OR_RETURN(const SessionResult result,
                          sessions.Run(expectation.workload, {.disabled = optimizers}));
  return Judge(expectation, result);
}

absl::StatusOr<Culprit> FindCulprit(const Verdict& fault, const Expectation& expectation,
                                    Sessions& sessions) {
  return Search(fault, expectation, sessions).Run();
}

}  // namespace rwfuzz::ort
