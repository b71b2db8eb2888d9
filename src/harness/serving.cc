#include "harness/serving.h"

#include <sanitizer/allocator_interface.h>
#include <sanitizer/lsan_interface.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "base/stopwatch.h"
#include "harness/exercise.h"
#include "runners/fuzzer/protocol.h"
#include "runners/worker/breakpoints.h"
#include "runners/worker/server.h"

// The linker marks both ends of the section that holds libFuzzer's edge counters.
extern uint8_t counters_start[] __asm__("__start___sancov_cntrs") __attribute__((weak));
extern uint8_t counters_stop[] __asm__("__stop___sancov_cntrs") __attribute__((weak));
// And of the one that has, for each counter, its address and whether a function begins there.
extern const uintptr_t edges_start[] __asm__("__start___sancov_pcs") __attribute__((weak));
extern const uintptr_t edges_stop[] __asm__("__stop___sancov_pcs") __attribute__((weak));

// Builds without a leak sanitizer lack these.
#pragma weak __sanitizer_get_current_allocated_bytes
#pragma weak __lsan_do_recoverable_leak_check

namespace rwfuzz {
namespace {

// A leak check takes many milliseconds, and a rewriter with a growing cache always looks suspect.
constexpr int kMaxLeakChecks = 20;
constexpr size_t kUsualFeatures = 512;

absl::Span<uint8_t> Counters() { return absl::MakeSpan(+counters_start, +counters_stop); }

std::vector<uint32_t> CoveredFeatures() {
  std::vector<uint32_t> features;
  const absl::Span<uint8_t> counters = Counters();
  features.reserve(std::min(counters.size(), kUsualFeatures));
  for (size_t edge = 0; edge < counters.size(); ++edge) {
    if (counters[edge] != 0) features.push_back(EdgeFeature(edge, counters[edge]));
  }
  return features;
}

// As the program's file numbers them.
std::vector<uint64_t> FunctionsWithCounters() {
  const uintptr_t base = LoadedFiles()[ThisProgram()];
  std::vector<uint64_t> functions;
  for (const uintptr_t* edge = edges_start; edge != edges_stop; edge += 2) {
    if (edge[1] != 0) functions.push_back(edge[0] - base);
  }
  std::ranges::sort(functions);
  return functions;
}

class LeakWatch {
 public:
  // Ends the process with LeakSanitizer's report if rewriting `program` leaks.
  void Check(const Rewriter& rewriter, const std::string& program, absl::string_view defect) {
    if (&__lsan_do_recoverable_leak_check == nullptr || checks_ >= kMaxLeakChecks) return;
    const size_t before = __sanitizer_get_current_allocated_bytes();
    {
      RewriteContext context(defect);
      rewriter.rewrite(program, context).IgnoreError();
    }
    if (__sanitizer_get_current_allocated_bytes() <= before) return;
    ++checks_;
    if (__lsan_do_recoverable_leak_check() != 0) _exit(1);
  }

 private:
  int checks_ = 0;
};

}  // namespace

void ServeRewriter(const Rewriter& rewriter, absl::string_view defect) {
  LeakWatch leaks;
  std::vector<bool> seen(Counters().size() * kFeaturesOfAnEdge);
  const Message greeting = GreetingOf(rewriter).Add("functions", Pack(FunctionsWithCounters()));
  Serve(greeting, [&](const Message& request) {
    const std::string program = request.Get("program");
    Message reply;
    std::vector<uint32_t> features;
    std::ranges::fill(Counters(), 0);
    const Stopwatch stopwatch;
    const RewriteRun run = Exercise(rewriter, program, defect, [&](const RewriteContext& context) {
      const double seconds = stopwatch.Seconds();
      features = CoveredFeatures();
      reply.AddNumber("seconds", seconds).AddEach("acted", context.notes());
    });
    // A leak lies on some path, so looking once for each new path is enough.
    bool novel = false;
    for (const uint32_t feature : features) {
      novel = novel || !seen[feature];
      seen[feature] = true;
    }
    if (novel) leaks.Check(rewriter, program, defect);
    reply.Add("features", Pack(features))
        .Add("refusal", run.refusal)
        .Add("rewritten", run.output)
        .Add("repeated", run.repeated)
        .Add("reapplied", run.reapplied)
        .Add("violation", run.violation)
        .Add("must_refuse", run.must_refuse);
    return reply;
  });
}

}  // namespace rwfuzz
