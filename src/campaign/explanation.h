// What lets somebody see a fault without rwfuzz.
#pragma once

#include <map>
#include <string>

#include "judge/judge.h"

namespace rwfuzz {

// More files for a finding's folder, by name: a report for the compiler's maintainers, and for a
// runtime a script that exits 1 while the fault is there. `graph` stores the inputs that show it.
std::map<std::string, std::string> Explain(Judge& judge, const Graph& graph, const Verdict& fault);

// The shell command that runs the compiler on `file` under gdb. `script` is the finding's, if it
// has one. Empty if there is no such command.
std::string DebugCommand(const Judge& judge, const Graph& graph, const Path& file,
                         const Path& script = {});

}  // namespace rwfuzz
