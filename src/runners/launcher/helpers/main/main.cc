// rwfuzz_launcher keep ...: see keeper.h.
// rwfuzz_launcher start PROGRAM: starts the program anew for each request.
#include <unistd.h>

#include <cstdio>
#include <string_view>

#include "runners/launcher/helpers/launching.h"
#include "runners/launcher/helpers/main/keeper.h"

int main(int argc, char** argv) {
  if (argc < 3) {
    std::fputs("This program is started by rwfuzz.\n", stderr);
    return 2;
  }
  if (std::string_view(argv[1]) == "keep") return rwfuzz::Keep(argv + 2);
  rwfuzz::ServeLaunches(argc - 2, argv + 2, [](int /*count*/, char** arguments) {
    execv(arguments[0], arguments);
    std::perror(arguments[0]);
    return 127;
  });
}
