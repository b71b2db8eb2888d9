#include "targets/ort/target.h"

#include "absl/container/flat_hash_set.h"
#include "dialects/onnx/dialect.h"
#include "graph/input_values.h"
#include "graph/opaque.h"
#include "graph/structure.h"
#include "graph/verifier.h"
#include "targets/ort/blame.h"
#include "targets/ort/explanation.h"
#include "targets/ort/feedback.h"
#include "targets/upstream_report.h"

namespace rwfuzz::ort {
namespace {

absl::StatusOr<SessionResult> LoadPlain(const Graph& graph, Sessions& sessions) {
  return sessions.Run({OnnxDialect().Write(graph, StoredInputs::kOnlyFixed)}, {.optimize = false});
}

absl::StatusOr<VersionRange> SupportedOpsets(Sessions& sessions) {
  RWFUZZ_ASSIGN_OR_RETURN(Graph trivial, OnnxDialect().Read(OnnxDialect().trivial_program(), {}));
  VersionRange range = OnnxDialect().versions();
  for (; range.newest > range.oldest; --range.newest) {
    OnnxDialect().Convert(trivial, range.newest);
    RWFUZZ_ASSIGN_OR_RETURN(const SessionResult result, LoadPlain(trivial, sessions));
    if (result.loaded()) break;
  }
  return range;
}

class OrtTarget final : public Target {
 public:
  OrtTarget(Sessions sessions, VersionRange opsets)
      : sessions_(std::move(sessions)), vocabulary_(opsets) {}

  const Dialect& dialect() const override { return OnnxDialect(); }
  const Vocabulary& vocabulary() const override { return vocabulary_; }
  std::string version() const override { return sessions_.version(); }
  std::vector<std::string> rules() const override {
    return {sessions_.transformers().begin(), sessions_.transformers().end()};
  }

  absl::StatusOr<Trial> Test(const Graph& graph, Effort effort) override {
    if (effort == Effort::kConfirm) sessions_.Refresh();
    RWFUZZ_ASSIGN_OR_RETURN(const Expectation expectation, Expect(graph, effort, sessions_));
    if (expectation.always_traps) {
      return Trial{Undecided(Ruling::kInconclusive,
                             "on every input tried it may divide by zero, index out of range, or "
                             "quantize with a scale that is not positive")};
    }
    const bool searching = effort == Effort::kSearch;
    RWFUZZ_ASSIGN_OR_RETURN(
        const SessionResult result,
        sessions_.Run(expectation.workload, {.wants_optimized_model = searching}));
    Trial trial = {.verdict = Judge(expectation, result),
                   .fired = !result.reply.fired.empty(),
                   .rules = result.reply.fired,
                   .target_seconds = result.reply.seconds};
    if (trial.verdict.is_finding()) {
      RWFUZZ_ASSIGN_OR_RETURN(trial.verdict,
                              AgainstBaseline(graph, expectation, std::move(trial.verdict)));
    } else if (searching) {
      trial.features = FeaturesOf(graph, result.reply);
    }
    return trial;
  }

  absl::StatusOr<double> TimeAlone(absl::Span<const Graph> graphs) override {
    std::vector<Workload> workloads;
    for (const Graph& graph : graphs) {
      RWFUZZ_ASSIGN_OR_RETURN(Expectation expectation, Expect(graph, Effort::kSearch, sessions_));
      workloads.push_back(std::move(expectation.workload));
    }
    double seconds = 0;
    for (const Workload& workload : workloads) {
      RWFUZZ_ASSIGN_OR_RETURN(const SessionResult result, sessions_.Run(workload, {}));
      seconds += result.reply.seconds;
    }
    return seconds;
  }

  absl::StatusOr<Culprit> Blame(const Graph& graph, const Verdict& fault) override {
    if (fault.kind == FaultKind::kBaseline) return Culprit();
    RWFUZZ_ASSIGN_OR_RETURN(const Expectation expectation, ExpectFault(graph, fault));
    return FindCulprit(fault, expectation, sessions_);
  }

  absl::StatusOr<bool> Cures(const Graph& graph, const Verdict& fault,
                             const Culprit& passes) override {
    if (passes.empty()) return true;
    RWFUZZ_ASSIGN_OR_RETURN(const Expectation expectation, ExpectFault(graph, fault));
    RWFUZZ_ASSIGN_OR_RETURN(const Verdict verdict, JudgeWithout(passes, expectation, sessions_));
    return !verdict.Resembles(fault);
  }

  NamedTensors Observe(const Graph& graph) override {
    Graph exposed = graph;
    exposed.outputs.clear();
    for (const Node& node : graph.nodes) {
      ForEachResult(node, [&](ValueId id) { exposed.outputs.push_back(id); });
    }
    const absl::StatusOr<SessionResult> result =
        sessions_.Run({OnnxDialect().Write(exposed, StoredInputs::kOnlyFixed),
                       {DrawInputs(graph, 0)},
                       Effort::kConfirm},
                      {.optimize = false});
    if (!result.ok() || !result->loaded()) return {};
    NamedTensors values = OutputsOf(result->reply.runs[0]);
    std::erase_if(values, [](const auto& entry) { return !entry.second; });
    return values;
  }

  std::map<std::string, std::string> Explain(const Graph& graph, const Verdict& fault) override {
    std::map<std::string, std::string> files;
    files["report.md"] = UpstreamReport(
        absl::StrCat("ONNX Runtime ", version(), " (CPU provider)"), dialect(), graph, fault,
        "Run the attached `repro.py`, which holds the model and needs only `onnxruntime` and "
        "`numpy`. It "
        "tries `ORT_DISABLE_ALL` and `ORT_ENABLE_ALL`, and exits 1 while the fault is there.");
    if (const absl::StatusOr<Expectation> expectation = ExpectFault(graph, fault);
        expectation.ok()) {
      files["repro.py"] = ReproScript(*expectation, fault, version());
      if (fault.kind != FaultKind::kWrongResult) return files;
      const absl::StatusOr<SessionResult> result =
          sessions_.Run(expectation->workload, {.wants_optimized_model = true});
      if (result.ok() && result->loaded())
        files[RewrittenFile(dialect())] = result->reply.optimized_model;
    }
    return files;
  }

 private:
  // Only a hang needs the short watchdog. A large model needs the full timeout.
  absl::StatusOr<Expectation> ExpectFault(const Graph& graph, const Verdict& fault) {
    RWFUZZ_ASSIGN_OR_RETURN(Expectation expectation, Expect(graph, Effort::kReduce, sessions_));
    if (fault.kind != FaultKind::kHang) expectation.workload.effort = Effort::kConfirm;
    return expectation;
  }

  // A fault is the optimizer's only if the model is right without it.
  absl::StatusOr<Verdict> AgainstBaseline(const Graph& graph, const Expectation& expectation,
                                          Verdict fault) {
    RWFUZZ_ASSIGN_OR_RETURN(const SessionResult plain,
                            sessions_.Run(expectation.workload, {.optimize = false}));
    Verdict baseline = Judge(expectation, plain);
    if (!baseline.is_finding()) return fault;
    if (plain.reply.lacks_kernel && expectation.workload.effort == Effort::kSearch) {
      RWFUZZ_RETURN_IF_ERROR(LearnMissingKernels(graph));
    }
    // Behind an opaque node, drawn inputs may well be what makes it crash.
    if (baseline.kind == FaultKind::kRejected || (plain.death && !IsPortable(graph))) {
      const absl::string_view hint =
          plain.loaded() && !IsPortable(graph)
              ? "it fails on the drawn inputs, so put valid ones in test_data_set_0 beside it: "
              : "";
      return Undecided(Ruling::kUnsupported, absl::StrCat(hint, baseline.detail));
    }
    baseline.kind = FaultKind::kBaseline;
    return baseline;
  }

  // Loads each new pair of operator and types alone, in this opset and in the newest.
  absl::Status LearnMissingKernels(const Graph& graph) {
    for (const Node& node : graph.nodes) {
      if (node.op == nullptr ||
          !probed_.insert(StableHash(Vocabulary::PairOf(graph, node), graph.version)).second)
        continue;
      Graph single = Isolate(graph, node);
      for (const int opset : {graph.version, vocabulary_.versions().newest}) {
        OnnxDialect().Convert(single, opset);
        if (!Verify(single).ok()) break;
        RWFUZZ_ASSIGN_OR_RETURN(const SessionResult result, LoadPlain(single, sessions_));
        if (!result.reply.lacks_kernel) break;
        vocabulary_.Refuse(single, single.nodes[0]);
      }
    }
    return absl::OkStatus();
  }

  Sessions sessions_;
  Vocabulary vocabulary_;
  absl::flat_hash_set<uint64_t> probed_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Target>> Open(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(Sessions sessions, Sessions::Open(options));
  RWFUZZ_ASSIGN_OR_RETURN(const VersionRange opsets, SupportedOpsets(sessions));
  return std::make_unique<OrtTarget>(std::move(sessions), opsets);
}

}  // namespace rwfuzz::ort
