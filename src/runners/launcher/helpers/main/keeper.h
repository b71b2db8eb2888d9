#pragma once

namespace rwfuzz {

// Runs a worker, and sees to it that nothing that the worker starts outlives it. `arguments` are
// NAME=value entries, "--", and the command. SIGTERM ends all; SIGUSR1 ends those that the worker
// has lost.
int Keep(char** arguments);

}  // namespace rwfuzz
