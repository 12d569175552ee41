// anywarp check [OPTION]... TARGET [ARGUMENT]...
#ifndef ANYWARP_CLI_CHECK_H
#define ANYWARP_CLI_CHECK_H

int check_main(char **arguments);

#endif
