// anywarp run [OPTION]... TARGET [ARGUMENT]...
#ifndef ANYWARP_CLI_RUN_H
#define ANYWARP_CLI_RUN_H

// Becomes the target's program. Returns only if it cannot, or for --help.
int run_main(char **arguments);

#endif
