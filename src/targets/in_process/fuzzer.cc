#include "targets/in_process/fuzzer.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "absl/strings/strip.h"
#include "base/text.h"
#include "targets/in_process/exercise.h"
#include "targets/in_process/protocol.h"
#include "targets/in_process/serving.h"
#include "targets/target.h"

namespace rwfuzz {
namespace {

constexpr int kAttemptsToFit = 20;
constexpr int kFreshPercent = 20;

void ExitOnError(const absl::Status& status) {
  if (status.ok()) return;
  std::cerr << status.message() << "\n";
  std::_Exit(2);
}

}  // namespace

void AbortWithFailure(absl::string_view identity, absl::string_view evidence) {
  std::cerr << "ASSERTION FAILED: " << identity << "\n" << evidence << "\n";
  std::abort();
}

void AbortOnFailure(const absl::Status& status) {
  if (!status.ok()) AbortWithFailure(NormalizeMessage(status.message()), status.message());
}

Fuzzer::Fuzzer(Rewriter rewriter)
    : rewriter_(std::move(rewriter)), vocabulary_(rewriter_.Versions()) {}

void Fuzzer::Initialize(int& argc, char**& argv) {
  bool serve = false;
  for (absl::string_view argument : absl::MakeSpan(argv, argc)) {
    serve = serve || argument == kServeFlag;
    if (absl::ConsumePrefix(&argument, kDefectFlag)) defect_ = std::string(argument);
  }
  if (serve) ServeRewriter(rewriter_, defect_);
  ExitOnError(CheckDefectName(rewriter_.name, rewriter_.defects, defect_));
  absl::StatusOr<std::vector<Motif>> motifs = LoadMotifs(*rewriter_.dialect);
  ExitOnError(motifs.status());
  motifs_ = *std::move(motifs);
  // libFuzzer would wait 20 minutes for a hang. A -timeout of the user's comes later, and wins.
  arguments_.assign(argv, argv + argc + 1);
  arguments_.insert(arguments_.begin() + 1, default_timeout_.data());
  argv = arguments_.data();
  ++argc;
}

absl::StatusOr<Graph> Fuzzer::Read(absl::Span<const uint8_t> input) const {
  return rewriter_.dialect->Read({reinterpret_cast<const char*>(input.data()), input.size()}, {});
}

int Fuzzer::TestOneInput(absl::Span<const uint8_t> input) const {
  const absl::StatusOr<Graph> graph = Read(input);
  if (!graph.ok()) return -1;
  const Verdict verdict =
      TestInProcess(rewriter_, *graph, defect_, InputSets(Effort::kSearch)).verdict;
  if (!verdict.is_finding()) return 0;
  AbortWithFailure(
      absl::StrCat(Name(verdict.kind), ": ", verdict.symptom),
      absl::StrCat(verdict.evidence, "\nprogram:\n", rewriter_.dialect->Print(*graph)));
}

size_t Fuzzer::Emit(absl::Span<uint8_t> out, unsigned seed,
                    absl::FunctionRef<Graph(Generator&)> make) const {
  Random random(seed);
  Generator generator({*rewriter_.dialect, vocabulary_, random}, motifs_);
  for (int attempt = 0; attempt < kAttemptsToFit; ++attempt) {
    const bool fresh = attempt == 0 && random.Percent(kFreshPercent);
    const std::string program =
        rewriter_.dialect->Write(fresh ? generator.Fresh() : make(generator), StoredInputs::kAll);
    if (program.size() > out.size()) continue;
    std::ranges::copy(program, out.begin());
    return program.size();
  }
  return 0;
}

size_t Fuzzer::Mutate(uint8_t* data, size_t size, size_t max_size, unsigned seed) const {
  const absl::StatusOr<Graph> parent = Read({data, size});
  return Emit({data, max_size}, seed, [&](Generator& generator) {
    return parent.ok() ? generator.Mutate(*parent) : generator.Fresh();
  });
}

size_t Fuzzer::CrossOver(absl::Span<const uint8_t> first, absl::Span<const uint8_t> second,
                         absl::Span<uint8_t> out, unsigned seed) const {
  const absl::StatusOr<Graph> host = Read(first);
  const absl::StatusOr<Graph> donor = Read(second);
  return Emit(out, seed, [&](Generator& generator) {
    return host.ok() && donor.ok() ? generator.Cross(*host, *donor) : generator.Fresh();
  });
}

}  // namespace rwfuzz
