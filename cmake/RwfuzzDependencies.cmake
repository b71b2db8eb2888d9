# The libraries that rwfuzz and every fuzzer link, from a distribution or from conda-forge.

# ONNX comes first: a recent one finds the protobuf that it was built with.
find_package(ONNX REQUIRED)
if(NOT TARGET protobuf::libprotobuf)
  find_package(Protobuf REQUIRED)
endif()
find_package(absl REQUIRED)
find_package(Threads REQUIRED)

# Recent releases have their targets in a namespace, and may leave out what those depend on.
if(NOT TARGET onnx)
  add_library(onnx INTERFACE IMPORTED)
  target_link_libraries(onnx INTERFACE ONNX::onnx ONNX::onnx_proto protobuf::libprotobuf)
endif()
