// anywarp prof [OPTION]... TARGET [ARGUMENT]...
#ifndef ANYWARP_CLI_PROF_H
#define ANYWARP_CLI_PROF_H

int prof_main(char **arguments);

#endif
