// ONNX Runtime's values, to and from the messages of jobs.h.
#pragma once

#include "runners/ort/worker/library.h"
#include "runners/worker/message.h"

namespace rwfuzz::ort {

// Not for an optional without a value, which a run is simply not given.
Owned<api::Value> Upload(const Library& library, const Message& value);
Message Download(const Library& library, api::Value* value);

}  // namespace rwfuzz::ort
