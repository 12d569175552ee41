/* Where toolkits before 12.9 kept NVTX. */
#include <nvtx3/nvToolsExt.h>
