// Ends what a program left running. Standard library only.
#pragma once

#include <sys/types.h>

namespace rwfuzz {

// From now on, a descendant whose parent ends becomes a child of this process, whatever group or
// session it has moved to.
void AdoptOrphans();

// Kills and reaps all children but `spared`, and then theirs.
void EndChildren(pid_t spared = 0);

}  // namespace rwfuzz
