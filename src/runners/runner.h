// A runner gives a program to a compiler and says how that ended. What it is worth is for the judge
// to say.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "oracle/rewrite_oracle.h"
#include "runners/description.h"

namespace rwfuzz {

class Worker;

struct Job {
  const Graph* graph = nullptr;
  // Its native bytes. Empty in a batch, which the runner writes itself.
  SharedBytes program;
  // For a runtime. Without any, it only compiles.
  std::vector<NamedTensors> input_sets;
};

struct Settings {
  // If not, every pass that can be left out is.
  bool optimize = true;
  // For passes that have switches.
  Culprit disabled;
  // For a pipeline: how many of its passes run.
  std::optional<size_t> most_passes;
  // Asks a runtime for its optimized program too.
  bool wants_program = false;
  // In a process that has seen no other program, started as a user would start it.
  bool fresh = false;
  // In the quick way, if the description has one.
  bool quick = false;
  // Asks for what costs time: a stack with symbols, and which passes acted.
  bool verbose = false;
  // If not zero, the heap is first put into a state that follows from this.
  int heap_seed = 0;
  double cpu_seconds = 0;
};

// What a runtime gave for one input set.
struct Evaluated {
  // In place of the rest.
  std::optional<Verdict> refusal;
  NamedTensors outputs;
  // What each other output is, such as "list". Empty where the runner cannot tell.
  std::map<std::string, std::string> unreadable;
};

struct Outcome {
  // A death, or a refusal to compile, in place of any result.
  std::optional<Verdict> failure;
  // The refusal says that an operator has no kernel for its types.
  bool lacks_kernel = false;
  // A rewriter's result. A runtime fills in the output alone, if it was asked to.
  RewriteRun rewrite;
  // A runtime's, by input set.
  std::vector<Evaluated> evaluations;
  // The passes, rules and guards that acted, each once.
  std::vector<std::string> acted;
  // What the compiler did, as far as the runner can tell. A new one makes a program interesting.
  std::vector<uint32_t> features;
  // Spent in the compiler.
  double seconds = 0;
};

struct BatchOutcome {
  // By job. A failure leaves some without one, or all.
  std::vector<std::optional<Outcome>> outcomes;
  std::optional<Verdict> failure;
  // The jobs that the failure names.
  std::vector<size_t> suspects;
};

// How a compiler's symbols name its passes.
struct PassClasses {
  // A class with one of these is a pass, and owns the scopes whose names begin with its own.
  std::vector<std::string> methods;
  // Further beginnings, each with its pass. With none, that code does not count.
  std::vector<std::pair<std::string, std::string>> scopes;
  // The file also has the passes of other back ends, which a trivial program does not enter.
  bool has_unused = false;
};

// Where coverage is measured.
struct Code {
  Worker* worker = nullptr;
  std::vector<Path> files;
  // For one file. Null for a pipeline, whose passes are tried one at a time.
  const PassClasses* classes = nullptr;
  // For a fuzzer: the addresses of its rewriter's functions, ascending.
  std::vector<uint64_t> rewriter_functions;
};

// Not thread-safe: each job of a campaign has its own. An error means that the compiler itself is
// unusable.
class Runner {
 public:
  explicit Runner(Description description) : description_(std::move(description)) {}
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;
  virtual ~Runner() = default;

  const Description& description() const { return description_; }

  virtual absl::StatusOr<Outcome> Run(const Job& job, const Settings& settings) = 0;

  // For a compiler that is slow to start. The jobs have one version and as many input sets.
  virtual bool CanShare(const Graph& /*graph*/) const { return false; }
  virtual absl::StatusOr<BatchOutcome> RunTogether(absl::Span<const Job* const> /*jobs*/,
                                                   const Settings& /*settings*/) {
    return absl::UnimplementedError("it takes one program at a time");
  }

  // For a rewriter that `executes_output`: lowers each job's program, less the disabled passes, and
  // runs it. That program is the job's graph, perhaps rewritten. An outcome has evaluations, or a
  // refusal that says why it could not be run.
  virtual absl::StatusOr<std::vector<Outcome>> Execute(absl::Span<const Job* const> /*jobs*/,
                                                       const Settings& /*settings*/) {
    return absl::UnimplementedError("it runs no programs");
  }
  // The same program in plainer operations, which the interpreter may know. Empty if that fails.
  virtual absl::StatusOr<std::string> Restate(const std::string& /*program*/,
                                              const Settings& /*settings*/) {
    return "";
  }

  // Where the user left it open: what a campaign takes turns among.
  virtual absl::StatusOr<std::vector<Configuration>> Turns() {
    return std::vector<Configuration>();
  }
  // For a pipeline that the user left open: the passes that a file asks for, or the usual ones.
  virtual std::vector<std::string> PassesFor(const Graph& /*graph*/) const { return {}; }
  // Without passes, the pipeline stays as it is.
  void Choose(Configuration configuration) {
    if (configuration.passes.empty()) configuration.passes = description_.configuration.passes;
    description_.configuration = std::move(configuration);
    if (description_.configuration.passes.empty()) return;
    description_.passes.clear();
    for (const std::string& pass : description_.configuration.passes)
      description_.passes.push_back({pass});
    PrepareForPasses();
  }
  void AimAt(std::vector<std::string> passes) { description_.aim = std::move(passes); }

  // For a user's file in another form that the compiler takes: the same program in the dialect.
  // Empty for any other file. An error says why the compiler cannot take it.
  virtual absl::StatusOr<std::string> Import(const Path& /*file*/, absl::string_view /*contents*/) {
    return "";
  }

  // An error says why none can be measured. It is Unimplemented if that is so for every such
  // target.
  virtual absl::StatusOr<Code> OwnCode() {
    return absl::UnimplementedError("rwfuzz does not see inside this target");
  }

  // The file that a finding keeps.
  virtual std::string Reproducer(const Graph& graph) const {
    return description_.dialect->BytesToStore(graph);
  }
  // A test for LLVM's lit that fails while the fault is there. Empty for a compiler without lit.
  virtual absl::StatusOr<std::string> LitTest(const Graph& /*graph*/, const Verdict& /*fault*/) {
    return "";
  }
  // A command that does to `file` what Run does, in one process. Empty if there is none.
  virtual std::vector<std::string> Command(const Graph& /*graph*/, const Path& /*file*/) const {
    return {};
  }

 protected:
  Vocabulary& vocabulary() { return description_.vocabulary; }

 private:
  // Hears that a pipeline was chosen.
  virtual void PrepareForPasses() {}

  Description description_;
};

}  // namespace rwfuzz
