// Parsing these takes longer than compiling most files. Every file still includes what it uses.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <iostream>
#include <map>
#include <mutex>
#include <set>

#include "absl/algorithm/container.h"
#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "graph/dialect.h"
#include "graph/node_view.h"
#include "nlohmann/json.hpp"
#include "onnx/onnx_pb.h"
