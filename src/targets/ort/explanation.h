// The files that let ONNX Runtime's maintainers see a fault without rwfuzz.
#pragma once

#include "targets/ort/expectation.h"

namespace rwfuzz::ort {

// A Python script that exits 1 while the fault is there. `expectation` has at most one input set.
std::string ReproScript(const Expectation& expectation, const Verdict& fault,
                        const std::string& version);

}  // namespace rwfuzz::ort
