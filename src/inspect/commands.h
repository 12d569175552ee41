// The commands that examine a file or the machine, and run nothing.
#ifndef ANYWARP_INSPECT_COMMANDS_H
#define ANYWARP_INSPECT_COMMANDS_H

// Each takes the arguments after its name, which end with null, and returns the exit status.
int inspect_main(char **arguments);
int doctor_main(char **arguments);

#endif
