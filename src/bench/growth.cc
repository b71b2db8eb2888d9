// How the time for rwfuzz's own work on a program grows with the program.
#include "absl/strings/str_format.h"
#include "base/stopwatch.h"
#include "bench/figures.h"
#include "campaign/target.h"
#include "generate/generator.h"
#include "oracle/rewrite_oracle.h"

namespace rwfuzz::bench {

absl::Status MeasureGrowth(const std::string& target, const Options& options,
                           const Report& report) {
  RWFUZZ_ASSIGN_OR_RETURN(const Path fuzzer, FuzzerOf(target, options.target_options));
  if (fuzzer.empty()) return absl::OkStatus();
  RWFUZZ_ASSIGN_OR_RETURN(const Rewriter rewriter, DescribeTarget(target, options.target_options));
  RWFUZZ_ASSIGN_OR_RETURN(const auto opened, OpenJudge(target, options.target_options));
  const Dialect& dialect = opened->dialect();
  for (const size_t nodes : {10'000, 100'000}) {
    Row row = {absl::StrCat(rewriter.name, ", ", nodes, " nodes:"),
               {{"target", rewriter.name}, {"nodes", nodes}}};
    Stopwatch stopwatch;
    const auto lap = [&](absl::string_view step) {
      const double seconds = std::exchange(stopwatch, {}).Seconds();
      absl::StrAppendFormat(&row.text, " %s %.3f s,", step, seconds);
      row.json[absl::StrCat(step, "_seconds")] = seconds;
    };
    Random random(1);
    const Graph graph = Generator({dialect, opened->vocabulary(), random}, {}).Generate(nodes);
    lap("generate");
    const RewriteRun unchanged = {.output = dialect.Write(graph, StoredInputs::kAll)};
    lap("write");
    RWFUZZ_RETURN_IF_ERROR(dialect.Read(unchanged.output, {.version = graph.version}).status());
    lap("read");
    const Verdict verdict = JudgeRewrite(dialect, graph, unchanged, {}, 1).verdict;
    if (verdict.is_finding())
      return absl::InternalError(absl::StrCat("a copy of a program fails: ", verdict.detail));
    lap("check");
    row.text.pop_back();
    report(std::move(row));
    RWFUZZ_RETURN_IF_ERROR(CheckNotInterrupted(options));
  }
  return absl::OkStatus();
}

}  // namespace rwfuzz::bench
