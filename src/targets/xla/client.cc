#include "targets/xla/client.h"

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "base/text.h"
#include "graph/input_values.h"
#include "targets/compilers.h"
#include "targets/python.h"

namespace rwfuzz {

// Generated from the scripts in this folder.
absl::Span<const EmbeddedFile> XlaScripts();

namespace xla {
namespace {

constexpr size_t kHeaderFields = 3;
// The rest of a message prints the instruction or the module.
constexpr size_t kTellingCharacters = 80;
// XLA keeps a little of every module that it has compiled.
constexpr int kJobsPerProcess = 500;

bool HasJaxlib(const Path& prefix) {
  return std::ranges::any_of(ListEntries(prefix / "lib"), [](const Path& entry) {
    return IsFolder(entry / "site-packages/jaxlib") || IsFolder(entry / "dist-packages/jaxlib");
  });
}

SharedTensor DecodeTensor(const std::string& dtype_name, const std::string& sizes,
                          const std::string& bytes) {
  const auto* dtype = std::ranges::find_if(
      kAllDTypes, [&](DType candidate) { return NumpyName(candidate) == dtype_name; });
  const std::vector<int64_t> shape = Unpack<int64_t>(sizes);
  if (dtype == std::end(kAllDTypes) || !CheckShape(shape).ok() ||
      ElementCount(shape) > kMaxInputElements ||
      ElementCount(shape) * ByteWidth(*dtype) != std::ssize(bytes)) {
    return nullptr;
  }
  return Share(Tensor::FromBytes({*dtype, Shape(shape.begin(), shape.end())}, bytes));
}

// A failed CHECK reads "F0101 00:00:00.0 1 file.cc:12] Check failed: ...", and a stack follows it.
Verdict JudgeXlaDeath(const Death& death) {
  Verdict verdict = JudgeDeath(death);
  const size_t fatal = absl::StrCat("\n", death.log).rfind("\nF");
  if (verdict.kind != FaultKind::kCrash || fatal == std::string::npos) return verdict;
  absl::string_view line = absl::string_view(death.log).substr(fatal);
  line = line.substr(0, line.find('\n'));
  const size_t end_of_place = line.find("] ");
  if (end_of_place == absl::string_view::npos) return verdict;
  verdict = Fault(FaultKind::kCrash, absl::StrCat("aborts: ", line.substr(end_of_place + 2)));
  const absl::string_view place = line.substr(line.rfind(' ', end_of_place) + 1);
  verdict.place = std::string(place.substr(0, place.find(':')));
  verdict.symptom = verdict.symptom.substr(0, kTellingCharacters);
  verdict.evidence = death.log;
  return verdict;
}

Verdict Rejected(const std::string& message) {
  Verdict verdict =
      Fault(FaultKind::kRejected, absl::string_view(message).substr(0, message.find('\n')));
  verdict.symptom = verdict.symptom.substr(0, kTellingCharacters);
  verdict.evidence = message + "\n";
  return verdict;
}

}  // namespace

absl::StatusOr<Path> FindPython(const TargetOptions& options) {
  if (IsFolder(options.tool)) return FindCommand(options.tool / "bin/python3");
  if (!options.tool.empty()) return FindCommand(options.tool);
  std::vector<Path> prefixes = PythonPrefixes();
  prefixes.push_back(InstalledCompilersFolder() / "jaxlib");
  for (const Path& prefix : prefixes) {
    if (HasJaxlib(prefix) && IsFile(prefix / "bin/python3")) return prefix / "bin/python3";
  }
  return absl::NotFoundError(
      "no jaxlib found: name its Python with --tool, or run ci/install-compilers.sh");
}

std::string Script(absl::string_view name) { return rwfuzz::Script(XlaScripts(), name); }

absl::StatusOr<Client> Client::Open(const TargetOptions& options) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path python, FindPython(options));
  // With -P, no file in the working folder can stand in for a module.
  RWFUZZ_ASSIGN_OR_RETURN(auto worker,
                          Worker::Start({python.string(), "-P", "-c", Script("worker.py")}));
  return Client(std::move(worker));
}

absl::StatusOr<JobResult> Client::Run(const Job& job) {
  if (++jobs_ % kJobsPerProcess == 0) Refresh();
  const int64_t parameters = job.input_sets.empty() ? 0 : std::ssize(job.input_sets[0]);
  Message request = {job.module, absl::StrJoin(job.disabled, ","), job.quick ? "quick" : "",
                     Pack(std::vector<int64_t>{parameters, std::ssize(job.input_sets)})};
  for (const Tensors& inputs : job.input_sets) {
    for (const SharedTensor& input : inputs) {
      request.insert(
          request.end(),
          {NumpyName(input->dtype()),
           Pack(std::vector(input->shape().begin(), input->shape().end())), input->ToBytes()});
    }
  }
  RWFUZZ_ASSIGN_OR_RETURN(auto answer, worker_->Call(std::move(request), job.cpu_seconds));
  if (const auto* death = std::get_if<Death>(&answer)) return JobResult{JudgeXlaDeath(*death)};
  auto& reply = std::get<Message>(answer);
  if (reply.size() < kHeaderFields)
    return absl::DataLossError("the XLA worker sent a damaged reply");
  if (!reply[0].empty()) return JobResult{Rejected(reply[0])};
  JobResult result = {.optimized = std::move(reply[2]),
                      .output_sets = std::vector<Tensors>(job.input_sets.size()),
                      .seconds = Unpack<double>(reply[1]).at(0)};
  const size_t tensors = (reply.size() - kHeaderFields) / 3;
  for (size_t i = 0; i < tensors; ++i) {
    const std::string* fields = &reply[kHeaderFields + 3 * i];
    result.output_sets[i * job.input_sets.size() / tensors].push_back(
        DecodeTensor(fields[0], fields[1], fields[2]));
  }
  return result;
}

}  // namespace xla

}  // namespace rwfuzz
