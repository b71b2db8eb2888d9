// The user's ONNX Runtime, in a worker process.
#include <cfloat>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/strip.h"
#include "base/status.h"
#include "base/text.h"
#include "dialects/onnx/dialect.h"
#include "runners/llvm/log.h"
#include "runners/openers.h"
#include "runners/ort/feedback.h"
#include "runners/ort/session_options.h"
#include "runners/ort/stack.h"
#include "runners/worker/jobs.h"
#include "runners/worker/python.h"

namespace rwfuzz {

// Generated from backend.py.
absl::Span<const EmbeddedFile> OrtScripts();

namespace {

constexpr char kRuleGroup[] = "RuleBasedTransformer";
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

const PassClasses& Optimizers() {
  static const PassClasses classes = {
      .methods = {"ApplyImpl", "SatisfyCondition"},
      .scopes = {{"onnx_transpose_optimization", "TransposeOptimizer"},
                 {"QDQ", "QDQSelectorActionTransformer"},
                 {"ConvActivation", "ConvActivationFusion"},
                 {"ConvAddActivation", "ConvActivationFusion"},
                 {"FuseConv", "ConvActivationFusion"},
                 {"MatMulNBitsFusion", "MatMulNBitsFusion"},
                 // These work for other providers than the CPU's.
                 {"BiasDropoutFusion", ""},
                 {"BiasSoftmaxFusion", ""},
                 {"ConstantFoldingDQ", ""},
                 {"GroupQueryAttentionFusion", ""},
                 {"MatMulActivationFusion", ""},
                 {"MemcpyTransformer", ""}}};
  return classes;
}

// A session frees thousands of small blocks that the next one asks for again. With small pages, the
// kernel takes most of a large model's time.
constexpr char kAllocatorTuning[] =
    "GLIBC_TUNABLES=glibc.malloc.tcache_count=4096:glibc.malloc.trim_threshold=67108864:"
    "glibc.malloc.hugetlb=1";

// The position after the bracket that closes the one at `open`.
size_t AfterBrackets(absl::string_view text, size_t open, char closer) {
  int depth = 0;
  for (size_t at = open; at < text.size(); ++at) {
    if (text[at] == text[open]) ++depth;
    if (text[at] == closer && --depth == 0) return at + 1;
  }
  return text.size();
}

// An exception reads "/folder/file.cc:12 type function(parameters) const [with T = t] what failed".
absl::string_view SkipSignature(absl::string_view text) {
  const size_t open = text.find('(');
  if (open >= text.find(". ") || !absl::StrContains(text.substr(0, open), "::")) return text;
  text.remove_prefix(AfterBrackets(text, open, ')'));
  absl::ConsumePrefix(&text, " const");
  if (absl::StartsWith(text, " [with ")) text.remove_prefix(AfterBrackets(text, 1, ']'));
  return absl::StripPrefix(text, " ");
}

std::string WithoutSignatures(absl::string_view rest) {
  std::vector<absl::string_view> words;
  while (!rest.empty()) {
    const absl::string_view word = rest.substr(0, rest.find(' '));
    rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    const bool is_place = absl::StrContains(word, ".cc:") || absl::StrContains(word, ".h:");
    words.push_back(is_place ? word.substr(word.rfind('/') + 1) : word);
    if (is_place) rest = SkipSignature(rest);
  }
  return absl::StrJoin(words, " ");
}

// Without the folders of ONNX Runtime's build and its C++ signatures.
Verdict OrtError(absl::string_view message) {
  const std::string tidy = WithoutSignatures(OneLine(message, 4000));
  Verdict verdict = Fault(FaultKind::kRejected, tidy);
  // An error names the node that met the damage, which may be any, and the owners of its regions.
  absl::string_view cause = tidy;
  for (const absl::string_view lead :
       {"Graph attribute inferencing failed: ", "Status Message: "}) {
    if (const size_t at = cause.rfind(lead); at != absl::string_view::npos)
      cause.remove_prefix(at + lead.size());
  }
  verdict.symptom = NormalizeMessage(cause);
  constexpr char kRunning[] = "while running ";
  const absl::string_view kernel =
      LineAfter(absl::ClippedSubstr(tidy, tidy.rfind(kRunning)), kRunning);
  verdict.site = std::string(kernel.substr(0, kernel.find(' ')));
  return verdict;
}

class Ort final : public Runner {
 public:
  Ort(Description description, std::unique_ptr<Worker> worker, const TargetOptions& options)
      : Runner(std::move(description)),
        worker_(std::move(worker)),
        stacks_(options.program_folder),
        is_open_(options.options.empty() && options.level.empty()) {}

  absl::StatusOr<std::vector<Configuration>> Turns() override {
    return is_open_ ? ort::Sessions() : std::vector<Configuration>();
  }

  absl::StatusOr<Outcome> Run(const Job& job, const Settings& settings) override {
    for (const NamedTensors& inputs : job.input_sets) {
      for (const auto& [name, input] : inputs) {
        if (input->type().sequence && input->items().empty())
          return Outcome{
              .failure = Undecided(
                  Ruling::kUnsupported,
                  absl::StrCat(
                      "input '", name,
                      "' is an empty sequence, which ONNX Runtime's C interface cannot make"))};
      }
    }
    RWFUZZ_ASSIGN_OR_RETURN(
        Worker::Answer answer,
        worker_->Call(RequestFor(*job.program, {&job}, settings, description().configuration),
                      settings));
    const std::string frames = ort::StackReader::TakeFrames(answer.end.log);
    Outcome outcome = std::move(OutcomesOf(answer, {&job}, {OrtError}).front());
    if (outcome.failure && settings.fresh && settings.verbose)
      stacks_.Explain(frames, *outcome.failure);
    if (settings.wants_program) outcome.features = ort::FeaturesOf(*job.graph, outcome);
    return outcome;
  }

  absl::StatusOr<Code> OwnCode() override {
    return Code{
        worker_.get(), {std::filesystem::weakly_canonical(description().name)}, &Optimizers()};
  }

 private:
  std::unique_ptr<Worker> worker_;
  ort::StackReader stacks_;
  // The user named no option and no level.
  const bool is_open_;
};

IssueForm OrtForm(const std::string& version, const Path& library) {
  const Installation installation = InstallationOf(library);
  return {.description_heading = "Describe the issue",
          .fields = {{"Platform", "Linux"},
                     {"OS Version", SystemName()},
                     {"ONNX Runtime Installation",
                      installation == Installation::kSource ? "Built from Source"
                      : installation == Installation::kUnknown
                          ? "Other / Unknown"
                          : absl::StrCat("Released Package (", Describe(installation), ")")},
                     {"ONNX Runtime Version or Commit ID", version},
                     {"ONNX Runtime API", "Python"},
                     {"Architecture", "X64"},
                     {"Execution Provider", "Default CPU"}}};
}

}  // namespace

OpenedRunner OpenOrt(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(Description description, DescriptionUnder(options, OnnxDialect()));
  RWFUZZ_ASSIGN_OR_RETURN(const Path library, FindOrtLibrary(options));
  const Path& helpers = options.program_folder;
  std::vector<std::string> command = ort::OptionsThatAddOptimizers();
  command.insert(command.begin(), {helpers / "rwfuzz_ort_worker", library});
  command.insert(command.end(), options.options.begin(), options.options.end());
  RWFUZZ_ASSIGN_OR_RETURN(auto worker,
                          Worker::Start({helpers, std::move(command), {kAllocatorTuning}}));
  description.gives = Gives::kValues;
  description.vocabulary.AllowExtensions();
  description.name = library;
  description.version = worker->greeting().Get("version");
  description.title = absl::StrCat("ONNX Runtime ", description.version, " (CPU provider)");
  description.form = OrtForm(description.version, library);
  description.first_turn_is_plainest = true;
  description.weight_of_first_turn = 10;
  description.script = Script(OrtScripts(), "repro.py");
  description.script_needs =
      "`onnxruntime` and `numpy`, and `ml_dtypes` if it has a type that numpy lacks";
  description.pass_control = PassControl::kSwitches;
  description.rules = worker->greeting().Each("pass");
  for (const std::string name : kRewriteRules)
    description.passes.push_back({name, kRuleGroup, false, absl::StrContains(name, "Fusion")});
  for (const std::string& name : description.rules) {
    description.passes.push_back(
        {name, "", absl::EndsWith(name, kRuleGroup), absl::StrContains(name, "Fusion")});
  }
  description.takes_own_output = true;
  // Fused operators hold their constants in float attributes.
  description.float_bits = FLT_MANT_DIG;
  description.unjudged_nodes = ort::ApproximatedNodes;
  // The first use of some kernels takes tens of milliseconds.
  description.pace = {.least_seconds = 0.25, .seconds_per_byte = 2e-5};
  return std::make_unique<Ort>(std::move(description), std::move(worker), options);
}

}  // namespace rwfuzz
