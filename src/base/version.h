#pragma once

namespace rwfuzz {

// CMakeLists.txt reads this line.
inline constexpr char kVersion[] = "0.1.0";

}  // namespace rwfuzz
