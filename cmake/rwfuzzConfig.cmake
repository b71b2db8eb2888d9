include(CMakeFindDependencyMacro)
find_dependency(absl)
find_dependency(Protobuf)
find_dependency(ONNX)
find_dependency(Threads)

include("${CMAKE_CURRENT_LIST_DIR}/rwfuzzTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RwfuzzFuzzer.cmake")
