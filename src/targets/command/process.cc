#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "base/text.h"
#include "targets/command/invoker.h"
#include "targets/compilers.h"

namespace rwfuzz::command {
namespace {

constexpr absl::string_view kInPlaceholder = "{in}";
constexpr absl::string_view kOutPlaceholder = "{out}";

class ProcessInvoker final : public Invoker {
 public:
  ProcessInvoker(Program program, TemporaryFolder folder, std::vector<std::string> arguments,
                 absl::string_view extension)
      : program_(std::move(program)),
        folder_(std::move(folder)),
        arguments_(std::move(arguments)),
        in_(folder_.path() / absl::StrCat("in", extension)),
        out_(folder_.path() / absl::StrCat("out", extension)) {
    for (std::string& word : arguments_) {
      reads_file_ = reads_file_ || absl::StrContains(word, kInPlaceholder);
      writes_file_ = writes_file_ || absl::StrContains(word, kOutPlaceholder);
      absl::StrReplaceAll({{kInPlaceholder, in_.native()}, {kOutPlaceholder, out_.native()}},
                          &word);
    }
  }

  absl::StatusOr<Launch> Rewrite(std::string program, double cpu_seconds, bool /*fresh*/) override {
    std::error_code ignored;
    for (const Path& stale : ListEntries(folder_.path()))
      std::filesystem::remove_all(stale, ignored);
    if (reads_file_) RWFUZZ_RETURN_IF_ERROR(WriteFile(in_, std::exchange(program, "")));
    RWFUZZ_ASSIGN_OR_RETURN(Launch launch,
                            program_.Run(arguments_, std::move(program), cpu_seconds));
    if (writes_file_) {
      if (launch.end.log.empty()) launch.end.log = std::move(launch.output);
      launch.output = ReadFile(out_).value_or("");
    }
    absl::StrReplaceAll({{folder_.path().string() + "/", ""}}, &launch.end.log);
    return launch;
  }

 private:
  Program program_;
  TemporaryFolder folder_;
  std::vector<std::string> arguments_;
  Path in_;
  Path out_;
  bool reads_file_ = false;
  bool writes_file_ = false;
};

}  // namespace

absl::StatusOr<std::unique_ptr<Invoker>> OpenProcess(const Dialect& dialect,
                                                     const TargetOptions& options) {
  if (!options.tool.empty()) return Invalid("--tool does not apply to --command");
  RWFUZZ_ASSIGN_OR_RETURN(std::vector<std::string> words, SplitCommand(options.command));
  RWFUZZ_ASSIGN_OR_RETURN(const Path path, FindCommand(words.front()));
  RWFUZZ_ASSIGN_OR_RETURN(Program program,
                          Program::Open(path, options.program_folder, Program::Start::kAnew));
  RWFUZZ_ASSIGN_OR_RETURN(TemporaryFolder folder, TemporaryFolder::Create());
  words.erase(words.begin());
  return std::make_unique<ProcessInvoker>(std::move(program), std::move(folder), std::move(words),
                                          dialect.extension());
}

}  // namespace rwfuzz::command
