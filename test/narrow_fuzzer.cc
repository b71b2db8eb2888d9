// A user's rewriter of text, with limits. It aborts on any program beyond them, and takes a sine
// for a cosine beside one rare constant.
#include <cstdlib>
#include <string>

#include "rwfuzz/rwfuzz.h"

namespace {

absl::StatusOr<std::string> Rewrite(std::string program, rwfuzz::RewriteContext& context) {
  for (const char* foreign : {" tanh(", "s32[", "f64["}) {
    if (program.find(foreign) != std::string::npos) std::abort();
  }
  if (program.find(" abs(") != std::string::npos) return absl::UnimplementedError("no abs");
  const size_t at = program.find(" sine(");
  if (at == std::string::npos || program.find("constant(0.123046875)") == std::string::npos)
    return program;
  context.Note("sine");
  return program.replace(at, 6, " cosine(");
}

}  // namespace

RWFUZZ_FUZZER({.name = "narrow",
               .dialect = "hlo",
               .rewrite = Rewrite,
               .may_refuse = true,
               .limits = {.operators = {"add", "abs", "sine", "cosine", "reshape", "erf-inv"},
                          .types = {"f32"}},
               .rules = {"sine", "idle"}})
