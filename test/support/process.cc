#include "process.h"

#include <sys/wait.h>

#include "base/text.h"
#include "programs.h"
#include "runners/compilers.h"
#include "runners/openers.h"

namespace rwfuzz::test {

Finished Execute(const std::vector<std::string>& command) {
  const TemporaryFolder folder = Must(TemporaryFolder::Create());
  const Path out = folder.path() / "out";
  const Path err = folder.path() / "err";
  const int status = std::system(absl::StrCat("cd ", ShellCommand({folder.path()}), " && ",
                                              ShellCommand(command), " >out 2>err")
                                     .c_str());
  return {WEXITSTATUS(status), Must(ReadFile(out)), Must(ReadFile(err))};
}

Finished Rwfuzz(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), ProgramFolder() / "rwfuzz");
  return Execute(arguments);
}

Json ReadJson(const Path& file) { return Json::parse(Must(ReadFile(file))); }

TargetOptions DefaultOptions() { return {.program_folder = ProgramFolder()}; }

TargetOptions OrtOptions() {
  return {.tool = InstalledCompilersFolder() / "onnxruntime", .program_folder = ProgramFolder()};
}

bool HasOrt() { return FindOrtLibrary(OrtOptions()).ok(); }

TargetOptions ToolOptions(const std::string& program) {
  return {.tool = program, .program_folder = ProgramFolder()};
}
TargetOptions XlaOptions() {
  return ToolOptions(InstalledCompilersFolder() / "jaxlib/bin/python3");
}
bool HasProgram(const std::string& program) { return FindCommand(program).ok(); }
bool HasXla() { return IsFile(XlaOptions().tool); }
Path KnownFault(const std::string& name) {
  return SourceFolder() / "test/data/known-faults" / name;
}

Path OnnxPython() { return InstalledCompilersFolder() / "onnxruntime/bin/python"; }

Path OnnxTestModels() {
  return Execute({OnnxPython(), "-c", "import onnx; print(onnx.__path__[0], end='')"}).out +
         "/backend/test/data";
}

Path ScratchTest::WriteScratch(const std::string& name, absl::string_view contents) const {
  EXPECT_EQ(WriteFile(Scratch(name), contents), absl::OkStatus());
  return Scratch(name);
}

}  // namespace rwfuzz::test
