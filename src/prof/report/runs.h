// Runs the program under the recorder: once for times, and once more for counters.
#ifndef ANYWARP_PROF_REPORT_RUNS_H
#define ANYWARP_PROF_REPORT_RUNS_H

#include "prof/report/profile.h"

// Fills in a profile whose arena and has_times are set. Returns the first run's exit status, as a
// shell would give it.
int profile_program(Profile *profile, const char *program, char **arguments, bool counts);

#endif
