// Cooperative groups: sets of threads that synchronise and exchange values.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_

#if defined(__CUDA__) && defined(__clang__)
#pragma clang system_header
#include <anywarp/groups/tiles.h>
#endif

#endif
