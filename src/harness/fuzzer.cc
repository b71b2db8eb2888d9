// A rewriter under libFuzzer's own loop.
#include <iostream>

#include "absl/strings/strip.h"
#include "base/status.h"
#include "generate/generator.h"
#include "graph/input_values.h"
#include "graph/opaque.h"
#include "graph/verifier.h"
#include "harness/abort.h"
#include "harness/exercise.h"
#include "harness/serving.h"
#include "harness/tally.h"
#include "judge/judge.h"
#include "reduce/reducer.h"
#include "runners/fuzzer/protocol.h"
#include "rwfuzz/rwfuzz.h"

// libFuzzer's own mutators. Other engines may lack them.
extern "C" __attribute__((weak)) size_t LLVMFuzzerMutate(uint8_t* data, size_t size,
                                                         size_t max_size);

namespace rwfuzz::internal {
namespace {

constexpr int kAttemptsToFit = 20;
constexpr int kFreshPercent = 55;
constexpr absl::string_view kMotifsFlag = "--motifs=";

absl::string_view TextOf(absl::Span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void Warn(absl::string_view message) { std::cerr << message << "\n"; }

void ExitOnError(const absl::Status& status) {
  if (status.ok()) return;
  Warn(status.message());
  std::_Exit(2);
}

template <typename T>
T ValueOrExit(absl::StatusOr<T> result) {
  ExitOnError(result.status());
  return *std::move(result);
}

}  // namespace

class Fuzzer {
 public:
  explicit Fuzzer(Rewriter rewriter)
      : rewriter_(std::move(rewriter)),
        description_(ValueOrExit(CheckRewriter(rewriter_))),
        dialect_(*description_.dialect) {}

  // With --serve it works for rwfuzz and never returns.
  void ReadFlags(int& argc, char**& argv) {
    bool serve = false;
    Path own_motifs;
    for (absl::string_view argument : absl::MakeSpan(argv, argc)) {
      serve = serve || argument == kServeFlag;
      if (argument == kByteMutatorsFlag) byte_mutators_ = &LLVMFuzzerMutate != nullptr;
      if (absl::ConsumePrefix(&argument, kTallyFlag))
        tally_ = ValueOrExit(TallyKeeper::Create(std::string(argument)));
      if (absl::ConsumePrefix(&argument, kDefectFlag)) defect_ = std::string(argument);
      if (absl::ConsumePrefix(&argument, kMotifsFlag)) own_motifs = std::string(argument);
    }
    if (serve) ServeRewriter(rewriter_, defect_);
    judge_ = ValueOrExit(JudgeInProcess(rewriter_, defect_));
    motifs_ = ValueOrExit(LoadMotifs(dialect_));
    DropMotifsOutside(description_.vocabulary, motifs_);
    if (!own_motifs.empty())
      Favour(ValueOrExit(LoadMotifs(dialect_, own_motifs, description_.chosen_version, Warn)),
             motifs_);
    // libFuzzer would wait 20 minutes for a hang. A -timeout of the user's comes later, and wins.
    arguments_.assign(argv, argv + argc + 1);
    arguments_.insert(arguments_.begin() + 1, default_timeout_.data());
    argv = arguments_.data();
    ++argc;
  }

  // Returns -1 for what is no valid program, to keep it out of the corpus.
  int TestOneInput(absl::Span<const uint8_t> input) {
    if (tally_) tally_->CountExecution();
    absl::StatusOr<Graph> read;
    if (!WasJustEmitted(input)) read = Read(input, /*keeps_source=*/!byte_mutators_);
    const Graph* graph = read.ok() ? &*read : WasJustEmitted(input) ? &emitted_ : nullptr;
    if (graph == nullptr) return -1;
    if (tally_ || byte_mutators_) {
      // The reader keeps a misspelt operator as opaque, but no compiler would take it.
      const bool valid = IsPortable(*graph) && dialect_.Check(*graph).ok();
      if (byte_mutators_ && !valid) return -1;
      if (tally_ && valid) tally_->CountValid(*graph);
    }

    const Verdict verdict = ValueOrExit(judge_->Test(*graph, Effort::kSearch)).verdict;
    if (!verdict.is_finding()) return 0;
    // The file that libFuzzer keeps must replay.
    if (!Read(input).ok()) return -1;
    AbortWithFailure(absl::StrCat(Name(verdict.kind), ": ", verdict.symptom),
                     absl::StrCat(verdict.evidence, "\nprogram:\n", dialect_.Print(*graph)));
  }

  size_t Mutate(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
    if (byte_mutators_) return LLVMFuzzerMutate(data, size, max_size);
    // Only -minimize_crash asks for less than it gives.
    if (size > max_size) {
      if (const auto failing = Read({data, size}); failing.ok())
        return Shrink(*failing, {data, max_size}, seed);
    }
    return Emit({data, max_size}, seed, [&](Generator& generator) {
      absl::StatusOr<Graph> parent = Parent({data, size});
      return parent.ok() ? generator.Mutate(*std::move(parent)) : generator.Fresh();
    });
  }

  size_t CrossOver(absl::Span<const uint8_t> first, absl::Span<const uint8_t> second,
                   absl::Span<uint8_t> out, unsigned seed) {
    // The byte mutators cross inputs themselves.
    if (byte_mutators_) return 0;
    return Emit(out, seed, [&](Generator& generator) {
      absl::StatusOr<Graph> host = Parent(first);
      if (!host.ok()) return generator.Fresh();
      const absl::StatusOr<Graph> donor = Read(second);
      return donor.ok() ? generator.Cross(*std::move(host), *donor) : generator.Fresh();
    });
  }

 private:
  absl::StatusOr<Graph> Read(absl::Span<const uint8_t> input, bool keeps_source = false) const {
    RWFUZZ_ASSIGN_OR_RETURN(
        Graph graph,
        dialect_.Read(
            TextOf(input),
            {.version = description_.chosen_version,
             .source = keeps_source ? std::make_shared<std::string>(TextOf(input)) : nullptr}));
    RWFUZZ_RETURN_IF_ERROR(description_.vocabulary.CheckLimits(graph));
    return graph;
  }

  // libFuzzer mostly goes on with what it was last given, which then needs no reading.
  bool WasJustEmitted(absl::Span<const uint8_t> input) const {
    return emitted_.source && *emitted_.source == TextOf(input);
  }

  absl::StatusOr<Graph> Parent(absl::Span<const uint8_t> input) const {
    return WasJustEmitted(input) ? emitted_ : Read(input);
  }

  // The size written, or 0 if the program does not fit.
  size_t Store(const Graph& graph, absl::Span<uint8_t> out) const {
    for (const StoredInputs stored : {StoredInputs::kAll, StoredInputs::kOnlyFixed}) {
      const std::string program = dialect_.Write(graph, stored);
      if (program.size() > out.size()) continue;
      std::ranges::copy(program, out.begin());
      return program.size();
    }
    return 0;
  }

  size_t Emit(absl::Span<uint8_t> out, unsigned seed, absl::FunctionRef<Graph(Generator&)> make) {
    Random random(seed);
    Generator generator({dialect_, judge_->vocabulary(), random}, motifs_);
    for (int attempt = 0; attempt < kAttemptsToFit; ++attempt) {
      const bool fresh = attempt == 0 && random.Percent(kFreshPercent);
      const bool tiny = attempt >= kAttemptsToFit / 2;
      Graph graph = tiny    ? generator.Generate(random.Between(1, 3))
                    : fresh ? generator.Fresh()
                            : make(generator);
      const size_t size = Store(graph, out);
      if (size == 0) continue;
      emitted_ = std::move(graph);
      emitted_.source = std::make_shared<std::string>(TextOf(out.first(size)));
      return size;
    }
    return 0;
  }

  // One of the steps that a reduction would try.
  size_t Shrink(const Graph& graph, absl::Span<uint8_t> out, unsigned seed) const {
    Random random(seed);
    int64_t to_skip = random.Between(0, 4 * std::ssize(graph.nodes) + 8);
    size_t size = 0;
    const auto take = [&](const Graph& candidate) {
      if (const size_t stored = Store(candidate, out); stored > 0) {
        size = stored;
        --to_skip;
      }
      return false;
    };
    Reduce(dialect_, graph, {.still_fails = take, .should_stop = [&] { return to_skip < 0; }});
    return size;
  }

  const Rewriter rewriter_;
  const Description description_;
  const Dialect& dialect_;
  std::vector<Motif> motifs_;
  std::string defect_;
  std::unique_ptr<Judge> judge_;
  bool byte_mutators_ = false;
  std::optional<TallyKeeper> tally_;
  Graph emitted_;
  std::string default_timeout_ = "-timeout=10";
  std::vector<char*> arguments_;
};

Fuzzer* StartFuzzer(Rewriter rewriter, int* argc, char*** argv) {
  auto* fuzzer = new Fuzzer(std::move(rewriter));
  fuzzer->ReadFlags(*argc, *argv);
  return fuzzer;
}

int TestOneInput(Fuzzer& fuzzer, const uint8_t* data, size_t size) {
  return fuzzer.TestOneInput({data, size});
}

size_t Mutate(Fuzzer& fuzzer, uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  return fuzzer.Mutate(data, size, max_size, seed);
}

size_t CrossOver(Fuzzer& fuzzer, const uint8_t* first, size_t first_size, const uint8_t* second,
                 size_t second_size, uint8_t* out, size_t max_size, unsigned seed) {
  return fuzzer.CrossOver({first, first_size}, {second, second_size}, {out, max_size}, seed);
}

}  // namespace rwfuzz::internal
