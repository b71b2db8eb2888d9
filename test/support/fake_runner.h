// A compiler that crashes, hangs, lies or is flaky on order.
#pragma once

#include <functional>

#include "judge/judge.h"

namespace rwfuzz::test {

// Changes the right outcome, or leaves it.
using Misbehaviour = std::function<void(const Job&, const Settings&, Outcome&)>;

// Each takes ONNX. The rewriter gives the program back, and the runtime asks the interpreter.
Description FakeRewriter();
// With no passes, it has no switches either.
Description FakeRuntime(std::initializer_list<const char*> passes = {});

// In a batch, the first failure is that of all, and names nobody.
std::unique_ptr<Judge> FakeJudge(Description description, Misbehaviour misbehaviour);

bool Has(const Job& job, absl::string_view op);
bool IsOn(const Settings& settings, const std::string& pass);
Verdict Crash(absl::string_view message = "killed by SIGSEGV");
Verdict Hang();
// Adds one to every output.
void Lie(Outcome& outcome);

// "wrong-result in a+b", "baseline, unsteady", or the ruling.
std::string Gist(const Verdict& verdict);

}  // namespace rwfuzz::test
