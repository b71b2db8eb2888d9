# What a project gets from rwfuzz to build its own fuzzer.

# Sets `sanitizers` and `coverage` to their flags.
function(_rwfuzz_flags sanitizers coverage)
  # Inline functions of the system's headers are shared with the engine, which must feed no coverage.
  set(ignore "-fsanitize-coverage-ignorelist=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/coverage-ignorelist.txt")
  if(RWFUZZ_ENGINE)
    set(${sanitizers} "" PARENT_SCOPE)
    set(${coverage} "${ignore}" -Wno-unused-command-line-argument PARENT_SCOPE)
    return()
  endif()
  set(${sanitizers} -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
      PARENT_SCOPE)
  # The vptr check branches on a cache keyed by addresses, so a seed would not repeat a search.
  set(${coverage} -fsanitize-coverage=inline-8bit-counters,pc-table -fno-sanitize=vptr "${ignore}"
      PARENT_SCOPE)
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
  if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    message(FATAL_ERROR "A fuzzer needs clang. Configure with -DCMAKE_CXX_COMPILER=clang++-19.")
  endif()
  _rwfuzz_flags(sanitizers coverage)
  target_compile_options(${target} PRIVATE -g1 ${sanitizers} ${coverage})
  target_link_options(${target} PUBLIC ${sanitizers})
endfunction()

# rwfuzz_add_fuzzer(NAME SOURCE...)
# One source has RWFUZZ_FUZZER. All are instrumented.
function(rwfuzz_add_fuzzer name)
  add_executable(${name} ${ARGN})
  rwfuzz_instrument(${name})
  target_compile_options(${name} PRIVATE $<$<CONFIG:>:-O1>)
  target_link_libraries(${name} PRIVATE rwfuzz::rwfuzz)
  _rwfuzz_link_engine(${name})
endfunction()
