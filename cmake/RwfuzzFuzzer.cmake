# What a project gets from rwfuzz to build its own fuzzer and its regression test.

function(_rwfuzz_require_clang)
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang" OR CMAKE_CXX_COMPILER_VERSION VERSION_LESS 17)
    message(FATAL_ERROR "rwfuzz needs clang 17 or later for libFuzzer, and the compiler is "
                        "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}. Configure a new "
                        "build folder with -DCMAKE_CXX_COMPILER=clang++.")
  endif()
endfunction()

# Sets `result` to `flag`, which is an -O or a -g, for the build types that have not chosen one.
function(_rwfuzz_default_flag result flag)
  set(choice " -g([0-3 ]|gdb|dwarf|full|line-|mlt)")
  set(decided "")
  if(flag MATCHES "^-O")
    set(choice " -O")
    set(decided Debug)
  endif()
  foreach(type IN LISTS CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${type}" suffix)
    if(" ${CMAKE_CXX_FLAGS_${suffix}} " MATCHES "${choice}")
      list(APPEND decided "${type}")
    endif()
  endforeach()
  list(JOIN decided "," decided)
  get_directory_property(options COMPILE_OPTIONS)
  list(JOIN options " " options)
  if(" ${CMAKE_CXX_FLAGS} ${options} " MATCHES "${choice}")
    set(flag "")
  elseif(decided)
    set(flag "$<$<NOT:$<CONFIG:${decided}>>:${flag}>")
  endif()
  set(${result} "${flag}" PARENT_SCOPE)
endfunction()

function(_rwfuzz_add_default_flag target flag)
  _rwfuzz_default_flag(flag ${flag})
  target_compile_options(${target} BEFORE PRIVATE ${flag})
endfunction()

# Sets `compiling` and `linking` to the flags for ASan and UBSan. With an engine, CXXFLAGS have them.
function(_rwfuzz_sanitizer_flags compiling linking)
  set(flags "")
  if(NOT RWFUZZ_ENGINE)
    set(flags -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  endif()
  set(header "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/unsanitized_libraries.h")
  set(${compiling} ${flags} "$<$<COMPILE_LANGUAGE:CXX>:--include=${header}>" PARENT_SCOPE)
  set(${linking} ${flags} PARENT_SCOPE)
endfunction()

# Sets `result` to the flags for coverage of all but the libraries. rwfuzz itself is one of those,
# unless OF_RWFUZZ is given.
function(_rwfuzz_coverage_flags result)
  cmake_parse_arguments(arg "OF_RWFUZZ" "" "" ${ARGN})
  # Beginnings of mangled names. Of the namespace `onnx` only the capitalized members count: a pass
  # may live in one below it, such as onnx::optimization.
  set(scopes "S[a-z]" 9__gnu_cxx 10__cxxabiv1 4absl 6google8protobuf "4onnx[0-9][A-Z]"
             "4onnx[0-9][0-9][A-Z]")
  if(arg_OF_RWFUZZ)
    # The generator runs these all the time, and they say nothing of an input.
    set(own 6Hasher 6Random 8Scramble 10StableHash)
  else()
    set(own "[0-9][A-Z]" "[0-9][0-9][A-Z]" "[a-z]" 8internal 7kernels 12onnx_dialect 3hlo 3mir 4mlir)
  endif()
  list(TRANSFORM own PREPEND 6rwfuzz)
  # Placement new and delete, and the helpers of the compiler and of the C library's headers.
  set(names "_Z[nd][wal]" __clang_ "_ZL[0-9][0-9]__" _ZSt _ZZSt)
  # Members with each kind of qualifier, and the lambdas inside them.
  foreach(nesting _ZN _ZZN _ZZZN)
    foreach(qualifiers "" "[KVRO]" "[KV][KRO]")
      foreach(scope IN LISTS scopes own)
        list(APPEND names "${nesting}${qualifiers}${scope}")
      endforeach()
    endforeach()
  endforeach()
  list(JOIN names "*\nfun:" names)
  # No build tool knows that objects depend on the list, so a new one gets a new name.
  string(MD5 digest "${names}")
  set(ignorelist "${CMAKE_BINARY_DIR}/rwfuzz-ignorelist-${digest}.txt")
  file(CONFIGURE OUTPUT "${ignorelist}" CONTENT "fun:${names}*\n" @ONLY)

  # Clang adds its counters after inlining, and only whole functions can be left out. A stack keeps
  # the frames that tail calls would take.
  set(flags "-fsanitize-coverage-ignorelist=${ignorelist}" -fno-inline -fno-optimize-sibling-calls)
  if(RWFUZZ_ENGINE)
    list(APPEND flags -Wno-unused-command-line-argument)
  else()
    # The vptr check branches on a cache keyed by addresses, so a seed would not repeat a search.
    # -fno-sanitize would be undone by any -fsanitize=undefined that CMake puts after it.
    set(unchecked "${CMAKE_BINARY_DIR}/rwfuzz-no-vptr.txt")
    file(CONFIGURE OUTPUT "${unchecked}" CONTENT "[vptr]\ntype:*\n")
    list(APPEND flags -fsanitize-coverage=inline-8bit-counters,pc-table
         "-fsanitize-ignorelist=${unchecked}")
    # Each of several conditions then keeps a branch of its own, which leads the search on.
    list(APPEND flags "SHELL:-mllvm -force-attribute=optforfuzzing")
  endif()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

function(_rwfuzz_sanitize target)
  _rwfuzz_require_clang()
  _rwfuzz_sanitizer_flags(compiling linking)
  _rwfuzz_add_default_flag(${target} -g1)
  target_compile_options(${target} PRIVATE ${compiling})
  target_link_options(${target} PUBLIC ${linking})
endfunction()

function(_rwfuzz_link_engine target)
  if(RWFUZZ_ENGINE)
    separate_arguments(engine UNIX_COMMAND "${RWFUZZ_ENGINE}")
    target_link_libraries(${target} PRIVATE ${engine})
  else()
    target_link_options(${target} PRIVATE -fsanitize=fuzzer,address,undefined)
  endif()
endfunction()

# rwfuzz_instrument(TARGET)
# Compiles a static or object library under ASan and UBSan, and lets its coverage guide the search.
function(rwfuzz_instrument target)
  _rwfuzz_sanitize(${target})
  _rwfuzz_coverage_flags(coverage)
  target_compile_options(${target} PRIVATE ${coverage})
endfunction()

# rwfuzz_inline_libraries(TARGET)
# Makes an instrumented target faster. Its coverage stays its own, but the optimizer may then drop a
# faulty access whose result nothing uses.
function(rwfuzz_inline_libraries target)
  if(NOT RWFUZZ_ENGINE)
    get_property(launchers TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER)
    set_property(TARGET ${target} PROPERTY CXX_COMPILER_LAUNCHER
                 bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/count-then-inline.sh" ${launchers})
  endif()
endfunction()

# rwfuzz_add_fuzzer(NAME SOURCE...)
# One source has RWFUZZ_FUZZER. All are instrumented.
function(rwfuzz_add_fuzzer name)
  add_executable(${name} ${ARGN})
  rwfuzz_instrument(${name})
  _rwfuzz_add_default_flag(${name} -O1)
  target_link_libraries(${name} PRIVATE rwfuzz::rwfuzz)
  _rwfuzz_link_engine(${name})
endfunction()

# rwfuzz_add_regression_test(NAME SOURCE...)
# One source has RWFUZZ_REGRESSION_TESTS. All are compiled as the fuzzer's are, less the coverage, so
# that what a sanitizer found fails here too. CTest runs it in the current source folder.
function(rwfuzz_add_regression_test name)
  if(NOT TARGET GTest::gtest_main)
    find_package(GTest REQUIRED)
  endif()
  add_executable(${name} ${ARGN})
  _rwfuzz_sanitize(${name})
  _rwfuzz_add_default_flag(${name} -O1)
  # Inlining lets the optimizer drop a faulty access that the fuzzer made.
  target_compile_options(${name} PRIVATE -fno-inline)
  target_link_libraries(${name} PRIVATE rwfuzz::rwfuzz GTest::gtest_main)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
endfunction()
