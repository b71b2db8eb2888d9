#pragma once

#include "google/protobuf/arena.h"

namespace rwfuzz::onnx_dialect {

// A generated model fits in the first block.
inline google::protobuf::ArenaOptions ModelArena() {
  google::protobuf::ArenaOptions options;
  options.start_block_size = options.max_block_size = 1 << 14;
  return options;
}

}  // namespace rwfuzz::onnx_dialect
