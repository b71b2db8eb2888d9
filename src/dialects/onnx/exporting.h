// What exporters write, and hand-made test models seldom have.
#pragma once

#include "base/random.h"
#include "graph/graph.h"

namespace rwfuzz::onnx_dialect {

// Makes one such change, which keeps the meaning. False if the graph has no place for it.
bool WriteAsExportersDo(Graph& graph, Random& random);

}  // namespace rwfuzz::onnx_dialect
