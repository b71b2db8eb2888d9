#pragma once

#include <vector>

#include "dialects/mir/isa.h"

namespace rwfuzz::mir {

// The table behind AllOpcodes(). Each is in llc 14 to 22, for every CPU in machine.cc.
std::vector<Opcode> MakeOpcodes();

}  // namespace rwfuzz::mir
