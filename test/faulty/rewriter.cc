#include "rewriter.h"

#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "absl/strings/match.h"

namespace rwfuzz::test {
namespace {

[[gnu::noinline]] int ReadFreedMemory() {
  std::vector<int> users(1);
  const volatile int* first = users.data();
  users.resize(1000);
  return *first;
}

[[gnu::noinline]] void Leak() {
  // Several, since the last pointer may linger in a register.
  for (int i = 0; i < 10; ++i) {
    int* volatile block = new int(i);
    static_cast<void>(block);
  }
}

absl::StatusOr<std::string> Misbehave(absl::string_view program, RewriteContext& context) {
  if (!absl::StrContains(program, "Softmax")) return std::string(program);
  if (context.Has("use-after-free")) ReadFreedMemory();
  if (context.Has("leak")) Leak();
  if (context.Has("segfault")) std::raise(SIGSEGV);
  if (context.Has("exit")) std::_Exit(0);
  if (context.Has("sleep")) pause();
  for (const volatile bool spin = context.Has("spin"); spin;) {
  }
  return std::string(program);
}

}  // namespace

Rewriter FaultyRewriter() {
  return {.name = "faulty",
          .rewrite = Misbehave,
          .exact = true,
          .defects = {{"use-after-free"}, {"leak"}, {"segfault"}, {"exit"}, {"sleep"}, {"spin"}}};
}

}  // namespace rwfuzz::test
