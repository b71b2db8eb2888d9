#include "targets/ort/worker/runtime.h"

#include <dlfcn.h>
#include <onnxruntime_c_api.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "base/stopwatch.h"

namespace rwfuzz::ort {
namespace {

// The oldest that has AddSessionConfigEntry. Every later library serves it.
constexpr uint32_t kApiVersion = 5;

struct Failure : std::runtime_error {
  Failure(const char* message, OrtErrorCode its_code)
      : std::runtime_error(*message != '\0' ? message : "failed"), code(its_code) {}
  OrtErrorCode code;
};

void Check(const OrtApi* api, OrtStatus* status) {
  if (status == nullptr) return;
  const std::unique_ptr<OrtStatus, void (*)(OrtStatus*)> owner(status, api->ReleaseStatus);
  throw Failure(api->GetErrorMessage(status), api->GetErrorCode(status));
}

template <typename T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

// Zero for strings and the types that rwfuzz keeps opaque.
size_t WidthOf(int type) {
  constexpr size_t kWidths[] = {0, 4, 1, 1, 2, 2, 4, 8, 0, 1, 2, 8, 4, 8, 0, 0, 2};
  return type < std::ssize(kWidths) ? kWidths[type] : 0;
}

RawTensor Download(const OrtApi* api, OrtValue* value) {
  RawTensor tensor;
  int is_tensor = 0;
  if (value != nullptr) Check(api, api->IsTensor(value, &is_tensor));
  if (is_tensor == 0) return tensor;
  OrtTensorTypeAndShapeInfo* info = nullptr;
  Check(api, api->GetTensorTypeAndShape(value, &info));
  const Owned<OrtTensorTypeAndShapeInfo> owner(info, api->ReleaseTensorTypeAndShapeInfo);
  ONNXTensorElementDataType type{};
  size_t rank = 0;
  size_t count = 0;
  Check(api, api->GetTensorElementType(info, &type));
  if (WidthOf(type) == 0) return tensor;
  Check(api, api->GetDimensionsCount(info, &rank));
  tensor.type = type;
  tensor.shape.resize(rank);
  Check(api, api->GetDimensions(info, tensor.shape.data(), rank));
  Check(api, api->GetTensorShapeElementCount(info, &count));
  void* data = nullptr;
  if (count > 0) Check(api, api->GetTensorMutableData(value, &data));
  if (count > 0) tensor.bytes.assign(static_cast<const char*>(data), count * WidthOf(type));
  return tensor;
}

std::vector<std::string> OutputNames(const OrtApi* api, OrtSession* session) {
  OrtAllocator* allocator = nullptr;
  size_t count = 0;
  Check(api, api->GetAllocatorWithDefaultOptions(&allocator));
  Check(api, api->SessionGetOutputCount(session, &count));
  std::vector<std::string> names;
  for (size_t i = 0; i < count; ++i) {
    char* name = nullptr;
    Check(api, api->SessionGetOutputName(session, i, allocator, &name));
    names.emplace_back(name);
    Check(api, api->AllocatorFree(allocator, name));
  }
  return names;
}

void AddOnce(std::string_view name, std::vector<std::string>& names) {
  if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
}

std::string Drain(int file) {
  std::string bytes(std::max<off_t>(lseek(file, 0, SEEK_END), 0), '\0');
  const bool whole = pread(file, bytes.data(), bytes.size(), 0) == std::ssize(bytes);
  return ftruncate(file, 0) == 0 && whole ? bytes : "";
}

}  // namespace

Runtime::Runtime(const std::string& library) : optimized_model_file_(memfd_create("optimized", 0)) {
  void* handle = dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw std::runtime_error(dlerror());
  const auto get_api_base =
      reinterpret_cast<decltype(&OrtGetApiBase)>(dlsym(handle, "OrtGetApiBase"));
  if (get_api_base != nullptr) api_ = get_api_base()->GetApi(kApiVersion);
  if (api_ == nullptr) throw std::runtime_error(library + ": not an ONNX Runtime library");
  version_ = get_api_base()->GetVersionString();
  const auto log = [](void* self, OrtLoggingLevel /*level*/, const char* /*category*/,
                      const char* /*id*/, const char* /*place*/,
                      const char* message) { static_cast<Runtime*>(self)->OnLog(message); };
  Check(api_, api_->CreateEnvWithCustomLogger(log, this, ORT_LOGGING_LEVEL_INFO, "rwfuzz", &env_));
  Check(api_, api_->DisableTelemetryEvents(env_));
  Check(api_, api_->CreateCpuMemoryInfo(OrtDeviceAllocator, OrtMemTypeDefault, &memory_));
}

void Runtime::OnLog(const char* message) {
  constexpr std::string_view kPrefix = "GraphTransformer ";
  constexpr std::string_view kMarker = " modified: ";
  const std::string_view line = message;
  const size_t marker = line.starts_with(kPrefix) ? line.find(kMarker) : std::string_view::npos;
  if (marker == std::string_view::npos) return;
  const std::string_view name = line.substr(kPrefix.size(), marker - kPrefix.size());
  if (!knows_transformers_) AddOnce(name, transformers_);
  if (line.substr(marker + kMarker.size()).starts_with('1')) AddOnce(name, fired_);
}

std::vector<RawTensor> Runtime::Run(OrtSession* session, std::vector<RawTensor>& inputs) const {
  std::vector<Owned<OrtValue>> owners;
  std::vector<const char*> input_names;
  std::vector<OrtValue*> input_values;
  for (RawTensor& input : inputs) {
    // Kernels expect the alignment of a heap block, which a short string's own buffer may lack.
    input.bytes.reserve(sizeof(std::string) * 2);
    Check(api_, api_->CreateTensorWithDataAsOrtValue(
                    memory_, input.bytes.data(), input.bytes.size(), input.shape.data(),
                    input.shape.size(), static_cast<ONNXTensorElementDataType>(input.type),
                    &input_values.emplace_back()));
    owners.emplace_back(input_values.back(), api_->ReleaseValue);
    input_names.push_back(input.name.c_str());
  }
  const std::vector<std::string> names = OutputNames(api_, session);
  std::vector<const char*> output_names(names.size());
  std::ranges::transform(names, output_names.begin(), &std::string::c_str);
  std::vector<OrtValue*> values(names.size());
  Check(api_, api_->Run(session, nullptr, input_names.data(), input_values.data(), inputs.size(),
                        output_names.data(), names.size(), values.data()));
  for (OrtValue* value : values) owners.emplace_back(value, api_->ReleaseValue);
  std::vector<RawTensor> outputs;
  for (size_t i = 0; i < names.size(); ++i) {
    outputs.emplace_back(Download(api_, values[i])).name = names[i];
  }
  return outputs;
}

void Runtime::LoadAndRun(Request& request, Reply& reply) {
  OrtSessionOptions* options = nullptr;
  Check(api_, api_->CreateSessionOptions(&options));
  const Owned<OrtSessionOptions> options_owner(options, api_->ReleaseSessionOptions);
  // A forked process has no threads, and an arena only costs time on tiny tensors.
  Check(api_, api_->SetIntraOpNumThreads(options, 1));
  Check(api_, api_->SetInterOpNumThreads(options, 1));
  Check(api_, api_->DisableCpuMemArena(options));
  Check(api_, api_->DisableMemPattern(options));
  Check(api_, api_->SetSessionGraphOptimizationLevel(
                  options, request.optimize ? ORT_ENABLE_ALL : ORT_DISABLE_ALL));
  Check(api_, api_->SetSessionLogSeverityLevel(options, ORT_LOGGING_LEVEL_INFO));
  if (!request.disabled.empty()) {
    Check(api_, api_->AddSessionConfigEntry(options, "optimization.disable_specified_optimizers",
                                            request.disabled.c_str()));
  }
  if (request.wants_optimized_model) {
    const std::string path = "/proc/self/fd/" + std::to_string(optimized_model_file_);
    Check(api_, api_->SetOptimizedModelFilePath(options, path.c_str()));
  }
  OrtSession* session = nullptr;
  Check(api_, api_->CreateSessionFromArray(env_, request.model.data(), request.model.size(),
                                           options, &session));
  const Owned<OrtSession> session_owner(session, api_->ReleaseSession);
  for (std::vector<RawTensor>& inputs : request.input_sets) {
    RunResult& run = reply.runs.emplace_back();
    try {
      run.outputs = Run(session, inputs);
    } catch (const Failure& failure) {
      run.error = failure.what();
    }
  }
}

Reply Runtime::Answer(Request request) {
  Reply reply;
  const Stopwatch stopwatch;
  try {
    LoadAndRun(request, reply);
  } catch (const Failure& failure) {
    reply.load_error = failure.what();
    reply.lacks_kernel = failure.code == ORT_NOT_IMPLEMENTED;
  }
  reply.seconds = stopwatch.Seconds();
  if (request.wants_optimized_model) reply.optimized_model = Drain(optimized_model_file_);
  reply.fired = std::exchange(fired_, {});
  knows_transformers_ = true;
  return reply;
}

}  // namespace rwfuzz::ort
