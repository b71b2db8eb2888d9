// The command line.
#include <sched.h>

#include <CLI/CLI.hpp>
#include <random>

#include "absl/strings/numbers.h"
#include "absl/time/time.h"
#include "base/version.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace rwfuzz::cli {
namespace {

int UsableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void AddDuration(CLI::App& command, const std::string& flag, double& seconds,
                 const std::string& help) {
  const auto parse = [flag, &seconds](const std::string& text) {
    absl::Duration duration;
    if (absl::ParseDuration(text, &duration) || absl::ParseDuration(text + "s", &duration)) {
      seconds = std::min(absl::ToDoubleSeconds(duration), 1e9);
      if (seconds > 0) return;
    }
    throw CLI::ValidationError(flag,
                               "'" + text + "' is not a positive time such as 90s, 10m or 2h");
  };
  command.add_option_function<std::string>(flag, parse, help)
      ->type_name("TIME")
      ->default_str(absl::StrCat(seconds, "s"));
}

CLI::Validator Within(int64_t least, int64_t most) {
  return CLI::Range(least, most).description("");
}

void AddTool(CLI::App& command, TargetOptions& options) {
  command
      .add_option("--tool", options.tool,
                  "The compiler to test: ONNX Runtime's library, llc, mlir-opt, or the Python that "
                  "has jaxlib")
      ->type_name("PATH");
}

void AddCpu(CLI::App& command, std::string& cpu) {
  command.add_option("--cpu", cpu, "For MIR: the processor (default: a file's own, or gfx900)")
      ->type_name("NAME");
}

void AddPassesAndCpu(CLI::App& command, TargetOptions& options) {
  command
      .add_option("--passes", options.passes,
                  "For llc (default: si-fold-operands) and mlir-opt (default: canonicalize,cse)")
      ->type_name("A,B")
      ->delimiter(',')
      ->allow_extra_args(false);
  AddCpu(command, options.cpu);
}

void AddTargetOptions(CLI::App& command, TargetOptions& options) {
  command.add_option("--defect", options.defect, "Turn on a defect of a reference rewriter")
      ->type_name("NAME");
  AddTool(command, options);
  AddPassesAndCpu(command, options);
  AddDuration(command, "--timeout", options.timeout_seconds,
              "How long one program may take before it counts as a hang");
}

// Holds the options of every command, and the result of the one that ran.
class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", absl::StrCat("rwfuzz ", kVersion));
    app_.footer(
        "Exit status: 0 no finding, 1 at least one finding, 2 bad usage, bad input or a missing "
        "tool.");
    app_.require_subcommand(0, 1);
    AddList();
    AddGen();
    AddRun();
    AddCheck();
    AddReduce();
    AddPromote();
    AddBench();
  }

  Result Execute(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::Success& request) {
      app_.exit(request);
      return Exit::kClean;
    } catch (const CLI::ParseError& error) {
      return Invalid(error.what(), "; see --help");
    }
    return result_;
  }

 private:
  CLI::App& Command(const std::string& name, const std::string& help, const std::string& example,
                    std::function<Result()> action) {
    return *app_.add_subcommand(name, help)
                ->footer("Example: rwfuzz " + example)
                ->callback([this, action = std::move(action)] { result_ = action(); });
  }

  void AddList() {
    CLI::App& command = Command("list", "Show the targets, their defects and the compilers found",
                                "list --json", [this] { return List(list_, json_); });
    command.add_flag("--json", json_, "Print JSON");
    AddTool(command, list_);
  }

  void AddGen() {
    CLI::App& command = Command("gen", "Write valid random programs",
                                "gen onnx --count 100 --out models", [this] { return Gen(gen_); });
    command.add_option("dialect", gen_.dialect, "The program format")->required();
    command.add_option("--count", gen_.count, "How many programs")
        ->required()
        ->check(Within(1, 100'000'000));
    command.add_option("--nodes", gen_.nodes, "Nodes in each (default: 6 to 24)")
        ->check(Within(1, 100'000));
    command.add_option("--seed", gen_.seed, "The same seed gives the same programs")
        ->capture_default_str();
    AddCpu(command, gen_.cpu);
    command.add_option("--mlir-version", gen_.mlir_version, "For TOSA: 19 or 22 (default: 22)")
        ->type_name("N");
    command.add_option("--out", gen_.out, "The folder to write to")->required()->type_name("DIR");
  }

  void AddRun() {
    CLI::App& command = Command("run", "Search for faults, and reduce and store each one",
                                "run ort --time 10m --out campaign", [this] { return Run(run_); });
    command.add_option("targets", run_.targets, "What to test (default: the reference rewriters)");
    AddDuration(command, "--time", run_.seconds, "How long to search");
    command.add_option("--runs", run_.runs, "Stop sooner, after this many executions")
        ->check(Within(1, INT64_MAX));
    command.add_option("--jobs", run_.jobs, "Searches at once (default: one for each core)")
        ->check(Within(1, 1024));
    command.add_option("--seed", run_.seed, "The seed of the search (default: random)");
    command.add_option("--out", run_.out, "The campaign's folder; an existing one is resumed")
        ->type_name("DIR")
        ->default_str(run_.out);
    CLI::Option* corpus =
        command.add_option("--corpus", run_.corpus, "Seed programs, only read")->type_name("DIR");
    command.add_flag("--empty-corpus", run_.empty_corpus, "Start without seeds")->excludes(corpus);
    command.add_flag("--stop-on-finding", run_.stop_on_finding, "Stop at the first finding");
    AddTargetOptions(command, run_.target_options);
  }

  void AddCheck() {
    CLI::App& command = Command("check", "Give a verdict on each file", "check ort model.onnx",
                                [this] { return Check(check_); });
    command.add_option("target", check_.target, "What to test")->required();
    command.add_option("files", check_.files, "The programs")->required();
    command.add_flag("--json", check_.json, "Print one JSON object a line");
    command.add_flag("-v,--verbose", check_.verbose,
                     "Also print the sanitizer's report, or expected against actual values");
    AddTargetOptions(command, check_.target_options);
  }

  void AddReduce() {
    CLI::App& command =
        Command("reduce", "Shrink a program that shows a finding",
                "reduce ort model.onnx --out small.onnx", [this] { return ReduceFile(reduce_); });
    command.add_option("target", reduce_.target, "What to test")->required();
    command.add_option("file", reduce_.file, "The program")->required();
    command.add_option("--out", reduce_.out, "Where to write the reduced program")
        ->required()
        ->type_name("FILE");
    AddTargetOptions(command, reduce_.target_options);
  }

  void AddPromote() {
    CLI::App& command = Command("promote", "Store a finding as a regression test",
                                "promote rwfuzz-out/findings/ort-pad-fusion-1a2b3c",
                                [this] { return PromoteFinding(finding_, regressions_); });
    command.add_option("finding", finding_, "The finding's folder")->required();
    command
        .add_option("--to", regressions_, "The folder of regressions (default: test/regressions)")
        ->type_name("DIR");
  }

  void AddBench() {
    CLI::App& command = Command(
        "bench", "Measure speed, and the time to find each defect; exits 1 if one is missed",
        "bench onnx-cse --seeds 3", [this] { return Bench(bench_targets_, bench_, json_); });
    command.add_option("targets", bench_targets_,
                       "What to measure (default: all that are available)");
    command.add_option("--seeds", bench_.seeds, "Searches for each defect")
        ->check(Within(1, 10'000))
        ->capture_default_str();
    AddDuration(command, "--time", bench_.throughput_seconds,
                "How long to measure each target's speed");
    command.add_flag("--json", json_, "Print JSON");
    AddTool(command, bench_.target_options);
    AddPassesAndCpu(command, bench_.target_options);
  }

  CLI::App app_{"Finds bugs in graph rewriters.", "rwfuzz"};
  Result result_ = Invalid("name a command; see --help");
  bool json_ = false;
  TargetOptions list_;
  GenOptions gen_;
  CampaignOptions run_ = {
      .jobs = UsableCores(), .seed = std::random_device()(), .out = "rwfuzz-out"};
  CheckOptions check_;
  ReduceFileOptions reduce_;
  Path finding_;
  Path regressions_;
  std::vector<std::string> bench_targets_;
  BenchmarkOptions bench_;
};

}  // namespace
}  // namespace rwfuzz::cli

int main(int argc, char** argv) {
  using rwfuzz::cli::Exit;
  try {
    const rwfuzz::cli::Result result = rwfuzz::cli::CommandLine().Execute(argc, argv);
    if (!result.ok()) rwfuzz::cli::Complain(result.status().message());
    return static_cast<int>(result.value_or(Exit::kError));
  } catch (const std::exception& error) {
    rwfuzz::cli::Complain(error.what());
    return static_cast<int>(Exit::kError);
  }
}
