// What the graph mutators are worth beside libFuzzer's own.
#include "absl/strings/str_format.h"
#include "base/text.h"
#include "bench/figures.h"
#include "bench/libfuzzer.h"
#include "campaign/seeds.h"
#include "campaign/target.h"
#include "graph/opaque.h"

namespace rwfuzz::bench {

absl::Status MeasureMutators(const std::string& target, const Options& options,
                             const Report& report) {
  LibFuzzerRun run;
  RWFUZZ_ASSIGN_OR_RETURN(run.fuzzer, FuzzerOf(target, options.target_options));
  if (run.fuzzer.empty()) return absl::OkStatus();
  RWFUZZ_ASSIGN_OR_RETURN(const Rewriter rewriter, DescribeTarget(target, options.target_options));
  RWFUZZ_ASSIGN_OR_RETURN(const auto opened, OpenJudge(target, options.target_options));
  RWFUZZ_ASSIGN_OR_RETURN(
      const std::vector<SharedGraph> seeds,
      LoadBundledSeeds(*opened, rewriter.name, options.target_options.program_folder));
  for (const SharedGraph& seed : seeds) {
    // Nothing tells whether a mutant with an opaque node is valid.
    if (IsPortable(*seed)) run.seeds.push_back(*seed);
  }
  Row row = {absl::StrCat(rewriter.name, " under libFuzzer, distinct valid graphs of ",
                          kCountedNodes, " or more nodes:"),
             {{"target", rewriter.name}}};
  for (const std::string mutators : {"graph", "byte"}) {
    run.byte_mutators = mutators == "byte";
    RWFUZZ_ASSIGN_OR_RETURN(const LibFuzzerResult result,
                            RunLibFuzzer(run, opened->dialect(), options));
    const FuzzerTally& tally = result.tally;
    const auto rate = [&](int64_t count) {
      return tally.seconds > 0 ? static_cast<double>(count) / tally.seconds : 0;
    };
    absl::StrAppendFormat(
        &row.text, "\n  %s mutators: %.0f/s, with %.0f new outlines/s, in %.0f executions/s%s",
        mutators, rate(tally.distinct), rate(tally.outlines), rate(tally.executions),
        result.found ? "; it ended at a finding" : "");
    row.json[mutators + "_mutators"] = {{"graphs_per_second", rate(tally.distinct)},
                                        {"outlines_per_second", rate(tally.outlines)},
                                        {"executions_per_second", rate(tally.executions)}};
  }
  report(std::move(row));
  return absl::OkStatus();
}

}  // namespace rwfuzz::bench
