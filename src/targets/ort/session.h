// Runs models in the ONNX Runtime worker.
#pragma once

#include <optional>

#include "targets/ort/protocol.h"
#include "targets/target.h"
#include "targets/worker/client.h"

namespace rwfuzz::ort {

// A model with the inputs to run it on.
struct Workload {
  std::string model;
  std::vector<NamedTensors> input_sets;
  Effort effort = Effort::kSearch;
};

struct Settings {
  bool optimize = true;
  Culprit disabled;
  bool wants_optimized_model = false;
};

struct SessionResult {
  Reply reply;
  // Set, in place of the reply, if the worker crashed or hung.
  std::optional<Verdict> death;

  bool loaded() const { return !death && reply.load_error.empty(); }
};

class Sessions {
 public:
  static absl::StatusOr<Sessions> Open(const TargetOptions& options);

  const std::string& version() const { return worker_->greeting().front(); }
  absl::Span<const std::string> transformers() const {
    return absl::MakeSpan(worker_->greeting()).subspan(1);
  }

  absl::StatusOr<SessionResult> Run(const Workload& workload, const Settings& settings);
  void Refresh() { worker_->Refresh(); }

 private:
  Sessions(std::unique_ptr<Worker> worker, double timeout_seconds)
      : worker_(std::move(worker)), timeout_seconds_(timeout_seconds) {}

  std::unique_ptr<Worker> worker_;
  double timeout_seconds_;
};

// The tensors of numbers among a run's outputs. The others are null.
NamedTensors OutputsOf(const RunResult& run);

// The verdict on an error, without the folders of ONNX Runtime's build and its C++ signatures.
Verdict Rejection(absl::string_view message);

}  // namespace rwfuzz::ort
