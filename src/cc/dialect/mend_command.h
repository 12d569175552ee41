// Changes to clang's command that answer its errors.
#ifndef ANYWARP_CC_DIALECT_MEND_COMMAND_H
#define ANYWARP_CC_DIALECT_MEND_COMMAND_H

#include "cc/frontend.h"

// Both return whether the command has changed. The first reads the front end's log.
bool mend_command(Frontend *frontend);
bool add_flag_once(Frontend *frontend, const char *flag);

#endif
