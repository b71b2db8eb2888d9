include("${CMAKE_CURRENT_LIST_DIR}/RwfuzzDependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/rwfuzzTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/RwfuzzFuzzer.cmake")
