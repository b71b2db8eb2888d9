#include "runners/ort/worker/runtime.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <deque>
#include <stdexcept>
#include <utility>

#include "base/stopwatch.h"

namespace rwfuzz::ort {
namespace {

struct Failure : std::runtime_error {
  Failure(const char* message, int its_code)
      : std::runtime_error(*message != '\0' ? message : "failed"), code(its_code) {}
  int code;
};

struct ElementType {
  std::string_view name;
  // Zero for one that rwfuzz keeps opaque.
  size_t width;
};

// By ONNX's code.
constexpr ElementType kElementTypes[] = {
    {"no value", 0},   {"float32", 4}, {"uint8", 1},  {"int8", 1},   {"uint16", 2},
    {"int16", 2},      {"int32", 4},   {"int64", 8},  {"string", 0}, {"bool", 1},
    {"float16", 2},    {"float64", 8}, {"uint32", 4}, {"uint64", 8}, {"complex64", 0},
    {"complex128", 0}, {"bfloat16", 2}};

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
  const auto entry = reinterpret_cast<const api::Entry* (*)()>(dlsym(handle, "OrtGetApiBase"));
  if (entry != nullptr) table_ = entry()->table_of_version(api::kVersion);
  if (table_ == nullptr) throw std::runtime_error(library + ": not an ONNX Runtime library");
  version_ = entry()->version_text();
  const api::Logger log = [](void* self, int /*level*/, const char* /*category*/,
                             const char* /*logger*/, const char* /*place*/,
                             const char* message) { static_cast<Runtime*>(self)->OnLog(message); };
  Call(api::kNewEnvironment, log, this, api::kInfoLevel, "rwfuzz", &environment_);
  Call(api::kDisableTelemetry, environment_);
  Call(api::kNewMemoryInfo, 0, 0, &memory_);
}

void Runtime::Check(api::Status* status) const {
  if (status == nullptr) return;
  const Owned<api::Status> owner(status, Function(api::kReleaseStatus));
  throw Failure(Function(api::kErrorMessage)(status), Function(api::kErrorCode)(status));
}

void Runtime::OnLog(const char* message) {
  constexpr std::string_view kPrefix = "GraphTransformer ";
  constexpr std::string_view kMarker = " modified: ";
  const std::string_view line = message;
  const size_t marker = line.starts_with(kPrefix) ? line.find(kMarker) : std::string_view::npos;
  if (marker == std::string_view::npos) return;
  const std::string_view name = line.substr(kPrefix.size(), marker - kPrefix.size());
  if (!knows_transformers_) AddOnce(name, transformers_);
  if (line.substr(marker + kMarker.size()).starts_with('1')) AddOnce(name, acted_);
}

Runtime::Owned<api::Session> Runtime::Load(const Message& request) const {
  api::Options* options = nullptr;
  Call(api::kNewOptions, &options);
  const Owned<api::Options> owner(options, Function(api::kReleaseOptions));
  // A forked process has no threads, and an arena only costs time on tiny tensors.
  Call(api::kSetThreadsInANode, options, 1);
  Call(api::kSetThreadsAcrossNodes, options, 1);
  Call(api::kDisableArena, options);
  Call(api::kDisableMemoryPattern, options);
  Call(api::kSetOptimizations, options,
       request.Get("option") == "plain" ? api::kNoOptimizations : api::kAllOptimizations);
  Call(api::kSetLogLevel, options, api::kInfoLevel);
  std::string disabled;
  for (const std::string& name : request.Each("disabled")) disabled += name + ";";
  if (!disabled.empty()) {
    disabled.pop_back();
    Call(api::kAddConfigEntry, options, "optimization.disable_specified_optimizers",
         disabled.c_str());
  }
  if (request.Has("wants_program")) {
    const std::string path = "/proc/self/fd/" + std::to_string(optimized_model_file_);
    Call(api::kSetOptimizedModelFile, options, path.c_str());
  }
  const std::string model = request.Get("program");
  api::Session* session = nullptr;
  Call(api::kNewSession, environment_, model.data(), model.size(), options, &session);
  return {session, Function(api::kReleaseSession)};
}

Message Runtime::Download(api::Value* value) const {
  Message tensor;
  int is_tensor = 0;
  if (value != nullptr) Call(api::kIsTensor, value, &is_tensor);
  if (is_tensor == 0) return tensor.Add("type", "no tensor");
  api::TypeAndShape* info = nullptr;
  Call(api::kTypeAndShape, value, &info);
  const Owned<api::TypeAndShape> owner(info, Function(api::kReleaseTypeAndShape));
  int code = 0;
  size_t rank = 0;
  size_t count = 0;
  Call(api::kElementType, info, &code);
  if (code >= std::ssize(kElementTypes))
    return tensor.Add("type", "element type " + std::to_string(code));
  const ElementType& type = kElementTypes[code];
  Call(api::kRank, info, &rank);
  std::vector<int64_t> sizes(rank);
  Call(api::kSizes, info, sizes.data(), rank);
  Call(api::kElementCount, info, &count);
  void* data = nullptr;
  if (count * type.width > 0) Call(api::kTensorData, value, &data);
  tensor.Add("type", type.name).Add("bytes", {static_cast<char*>(data), count * type.width});
  for (const int64_t size : sizes) tensor.Add("size", std::to_string(size));
  return tensor;
}

Message Runtime::Run(api::Session* session, const Message& inputs,
                     const std::vector<std::string>& names) const {
  std::deque<std::string> storage;
  std::vector<Owned<api::Value>> owners;
  std::vector<const char*> input_names;
  std::vector<api::Value*> input_values;
  for (const Message& input : inputs.Inner("tensor")) {
    input_names.push_back(storage.emplace_back(input.Get("name")).c_str());
    std::string& bytes = storage.emplace_back(input.Get("bytes"));
    // Kernels expect the alignment of a heap block, which a short string's own buffer may lack.
    bytes.reserve(sizeof(std::string) * 2);
    std::vector<int64_t> sizes;
    for (const std::string& size : input.Each("size")) sizes.push_back(std::stoll(size));
    const auto* type = std::ranges::find(kElementTypes, input.Get("type"), &ElementType::name);
    Call(api::kWrapTensor, memory_, bytes.data(), bytes.size(), sizes.data(), sizes.size(),
         static_cast<int>(type - kElementTypes), &input_values.emplace_back());
    owners.emplace_back(input_values.back(), Function(api::kReleaseValue));
  }
  std::vector<const char*> output_names(names.size());
  std::ranges::transform(names, output_names.begin(), &std::string::c_str);
  std::vector<api::Value*> values(names.size());
  Call(api::kRun, session, nullptr, input_names.data(), input_values.data(), input_values.size(),
       output_names.data(), names.size(), values.data());
  for (api::Value* value : values) owners.emplace_back(value, Function(api::kReleaseValue));
  Message outputs;
  for (api::Value* value : values) outputs.Add("tensor", Download(value));
  return outputs;
}

Message Runtime::Answer(const Message& request) {
  Message reply;
  const Stopwatch stopwatch;
  try {
    const Owned<api::Session> session = Load(request);
    for (const Message& inputs : request.Inner("inputs")) {
      try {
        reply.Add("outputs", Run(session.get(), inputs, request.Each("output")));
      } catch (const Failure& failure) {
        reply.Add("outputs", Message().Add("error", failure.what()));
      }
    }
  } catch (const Failure& failure) {
    reply.Add("error", failure.what())
        .AddFlag("lacks_kernel", failure.code == api::kNotImplemented);
  }
  reply.AddNumber("seconds", stopwatch.Seconds()).AddEach("acted", std::exchange(acted_, {}));
  if (request.Has("wants_program")) reply.Add("rewritten", Drain(optimized_model_file_));
  knows_transformers_ = true;
  return reply;
}

}  // namespace rwfuzz::ort
