// A worker that runs a program once for each request. Standard library only.
//
// A request is the CPU seconds allowed, the standard input, and the arguments. The reply is the
// wait status, "hung" or nothing, the seconds taken, the standard output and the standard error.
#pragma once

#include <functional>

namespace rwfuzz {

// `start` is called in a new process, with the first `argc` arguments and then the request's.
[[noreturn]] void ServeLaunches(int argc, char** argv,
                                const std::function<int(int, char**)>& start);

}  // namespace rwfuzz
