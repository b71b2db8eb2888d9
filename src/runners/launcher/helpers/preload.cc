// Preloaded into a compiler, this stops it just before main and forks it there for each request.
// That saves the loading of its libraries, which takes far longer than one small program does.
#include <dlfcn.h>

#include <cstdlib>

#include "runners/launcher/helpers/launching.h"

namespace {

using Main = int (*)(int, char**, char**);
using StartMain = int (*)(Main, int, char**, void*, void*, void*, void*);

// The C library passes no context to main.
Main real_main = nullptr;

int ServingMain(int argc, char** argv, char** environment) {
  // What the compiler starts must not become a server too.
  unsetenv("LD_PRELOAD");
  rwfuzz::ServeLaunches(argc, argv, [&](int count, char** arguments) {
    return real_main(count, arguments, environment);
  });
}

}  // namespace

__attribute__((visibility("default"))) int Intercept(Main main, int argc, char** argv, void* init,
                                                     void* fini, void* loader_fini,
                                                     void* stack) __asm__("__libc_start_main");

int Intercept(Main main, int argc, char** argv, void* init, void* fini, void* loader_fini,
              void* stack) {
  real_main = main;
  return reinterpret_cast<StartMain>(dlsym(RTLD_NEXT, "__libc_start_main"))(
      ServingMain, argc, argv, init, fini, loader_fini, stack);
}
