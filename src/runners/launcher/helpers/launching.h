// A worker that runs a program once for each request. Standard library only.
//
// A request has "limit" for the CPU seconds, "input", each "argument", and "output_bytes", past
// which the program is stopped. Without that, its output is cut as a log is. The reply has
// "status", "hung", "flooded", "seconds", "output" and "log".
#pragma once

#include <functional>

namespace rwfuzz {

// `start` is called in a new process, with the first `argc` arguments and then the request's.
[[noreturn]] void ServeLaunches(int argc, char** argv,
                                const std::function<int(int, char**)>& start);

}  // namespace rwfuzz
