// rwfuzz_launcher PROGRAM: starts the program anew for each request.
#include <unistd.h>

#include <cstdio>

#include "targets/tool/launcher/launching.h"

int main(int argc, char** argv) {
  rwfuzz::ServeLaunches(argc - 1, argv + 1, [](int /*count*/, char** arguments) {
    execv(arguments[0], arguments);
    std::perror(arguments[0]);
    return 127;
  });
}
