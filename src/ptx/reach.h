// What each kernel can reach, and the memory that this takes.
#ifndef ANYWARP_PTX_REACH_H
#define ANYWARP_PTX_REACH_H

#include "ptx/ptx.h"

// The last step of parsing. Fills in each kernel from `reach` on.
void ptx_find_reach(PtxModule *module);

#endif
