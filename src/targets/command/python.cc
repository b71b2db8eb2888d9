#include "targets/python.h"

#include <sys/wait.h>

#include "base/stopwatch.h"
#include "targets/command/invoker.h"
#include "targets/compilers.h"
#include "targets/worker/client.h"

namespace rwfuzz {
// Generated from worker.py.
absl::Span<const EmbeddedFile> CommandScripts();
}  // namespace rwfuzz

namespace rwfuzz::command {

namespace {

class PythonInvoker final : public Invoker {
 public:
  explicit PythonInvoker(std::unique_ptr<Worker> worker) : worker_(std::move(worker)) {}

  std::string version() const override { return worker_->greeting().front(); }

  absl::StatusOr<Launch> Rewrite(std::string program, double cpu_seconds, bool fresh) override {
    if (fresh) worker_->Refresh();
    const Stopwatch stopwatch;
    RWFUZZ_ASSIGN_OR_RETURN(auto answer, worker_->Call({std::move(program)}, cpu_seconds));
    if (auto* death = std::get_if<Death>(&answer)) return Launch{std::move(*death)};
    auto& reply = std::get<Message>(answer);
    if (reply.size() != 2) return absl::DataLossError("the Python worker sent a damaged reply");
    // An exception counts as it would in a script.
    return Launch{
        {.wait_status = W_EXITCODE(reply[0].empty() ? 0 : 1, 0), .log = std::move(reply[0])},
        std::move(reply[1]),
        stopwatch.Seconds()};
  }

 private:
  std::unique_ptr<Worker> worker_;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Invoker>> OpenPython(const Dialect& dialect,
                                                    const TargetOptions& options) {
  const size_t colon = options.python.rfind(':');
  if (colon == std::string::npos)
    return Invalid("--python takes MODULE:FUNCTION, not '", options.python, "'");
  RWFUZZ_ASSIGN_OR_RETURN(const Path python,
                          FindCommand(options.tool.empty()     ? "python3"
                                      : IsFolder(options.tool) ? options.tool / "bin/python3"
                                                               : options.tool));
  auto worker = Worker::Start({python.string(), "-c", Script(CommandScripts(), "worker.py"),
                               options.python.substr(0, colon), options.python.substr(colon + 1),
                               std::string(dialect.name())});
  RWFUZZ_RETURN_IF_ERROR(
      Within(absl::StrCat("--python ", options.python, " in ", python.string()), worker.status()));
  return std::make_unique<PythonInvoker>(*std::move(worker));
}

}  // namespace rwfuzz::command
