// Compiles and runs modules in the XLA worker.
#pragma once

#include "targets/target.h"
#include "targets/worker/client.h"

namespace rwfuzz::xla {

// The Python that --tool names, directly or by its environment's folder. Without --tool: the first
// with jaxlib in the active environment, on PATH, or in what ci/install-compilers.sh installed.
absl::StatusOr<Path> FindPython(const TargetOptions& options);

// One of the scripts in this folder, as one file.
std::string Script(absl::string_view name);

using Tensors = std::vector<SharedTensor>;

struct Job {
  std::string module;
  // Each in the order of the parameters.
  std::vector<Tensors> input_sets;
  Culprit disabled;
  // Asks for unoptimized machine code, which is much faster to make.
  bool quick = false;
  double cpu_seconds = 0;
};

struct JobResult {
  // A crash, a hang or an error, in place of the rest.
  std::optional<Verdict> failure;
  std::string optimized;
  // By input set. Null for an output that is no tensor of numbers.
  std::vector<Tensors> output_sets;
  double seconds = 0;
};

class Client {
 public:
  static absl::StatusOr<Client> Open(const TargetOptions& options);

  const std::string& version() const { return worker_->greeting().front(); }
  absl::StatusOr<JobResult> Run(const Job& job);
  void Refresh() { worker_->Refresh(); }

 private:
  explicit Client(std::unique_ptr<Worker> worker) : worker_(std::move(worker)) {}

  std::unique_ptr<Worker> worker_;
  int jobs_ = 0;
};

}  // namespace rwfuzz::xla
