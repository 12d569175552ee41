// The CPU devices: how many there are, and the card that they all imitate.
#ifndef ANYWARP_CPU_DEVICE_H
#define ANYWARP_CPU_DEVICE_H

#include "cpu/api.h"
#include "image/arch.h"

enum { MAX_DEVICES = 32 };

// Fixed by cuInit.
typedef struct Devices {
    int count;
    const Arch *card; // what ANYWARP_ARCH names, or null
    const Arch *arch; // whose limits hold: the card, or else sm_80
} Devices;
extern Devices devices;

static inline CUresult device_check(CUdevice device) {
    return device >= 0 && device < devices.count ? CUDA_SUCCESS : CUDA_ERROR_INVALID_DEVICE;
}

static inline bool device_has(unsigned first_arch) { return devices.arch->number >= first_arch; }
// Fails, naming `feature` (a plural), if the card is older than `first_arch`.
CUresult device_require(unsigned first_arch, const char *feature);
// For messages: "the device", or "an sm_20 card (Tesla C2050)".
const char *device_description(void);

int device_multiprocessors(void);
size_t device_memory_bytes(void);
// The most urgent priority of a stream; the least urgent is 0.
int device_greatest_priority(void);

#endif
