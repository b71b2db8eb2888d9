// Runs programs as a user would, and finds the real compilers.
#pragma once

#include <gtest/gtest.h>

#include <cstdlib>

#include "base/files.h"
#include "base/json.h"
#include "paths.h"
#include "runners/options.h"

namespace rwfuzz::test {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

Finished Execute(const std::vector<std::string>& command);
Finished Rwfuzz(std::vector<std::string> arguments);
Json ReadJson(const Path& file);

TargetOptions DefaultOptions();
// For the ONNX Runtime of ci/install-compilers.sh, whatever else the machine has.
TargetOptions OrtOptions();
bool HasOrt();
// For a program on PATH, or for the jaxlib of ci/install-compilers.sh.
TargetOptions ToolOptions(const std::string& program);
TargetOptions XlaOptions();
bool HasProgram(const std::string& program);
bool HasXla();
Path KnownFault(const std::string& name);
// It has onnx and onnxruntime.
Path OnnxPython();
// The folder of its test models.
Path OnnxTestModels();

// A test with a folder of its own, whose name has a space and an accent.
class ScratchTest : public testing::Test {
 protected:
  Path Scratch(const std::string& name) const { return folder_.path() / "my é" / name; }
  Path WriteScratch(const std::string& name, absl::string_view contents) const;

 private:
  TemporaryFolder folder_ = *TemporaryFolder::Create();
};

}  // namespace rwfuzz::test

#define SKIP_UNLESS(available, what)                                              \
  if (!(available)) {                                                             \
    ASSERT_EQ(std::getenv("RWFUZZ_NO_SKIP"), nullptr) << (what) << " is missing"; \
    GTEST_SKIP() << (what) << " is missing: run ci/install-compilers.sh";         \
  }
