// What this machine has for running CUDA, and what is wrong with it.
#ifndef ANYWARP_INSPECT_MACHINE_H
#define ANYWARP_INSPECT_MACHINE_H

#include "cc/text.h"

typedef struct PciCard {
    const char *address, *driver; // the kernel module bound to it, or null
} PciCard;

typedef struct DeviceNode {
    const char *path, *group;
    unsigned mode;
    bool is_usable;
} DeviceNode;

typedef struct MachineDevice {
    const char *name;
    unsigned architecture;
    bool has_watchdog;
} MachineDevice;

typedef struct Finding {
    const char *problem, *fix;
} Finding;

typedef struct Machine {
    const char *kernel_driver; // NVIDIA's module's version, or null
    VEC(PciCard) cards;
    VEC(DeviceNode) nodes;
    const char *visible_devices; // CUDA_VISIBLE_DEVICES, or null

    bool uses_cpu;
    const char *reason;         // for that choice
    const char *driver_library; // NVIDIA's, if it is in use
    unsigned cuda;              // the release that it supports
    VEC(MachineDevice) devices; // none if nothing can run

    VEC(Finding) findings;
} Machine;

// Reads /proc, /sys and /dev below `root`, which is empty except in tests.
void machine_read_system(Arena *arena, Machine *machine, const char *root);
// Then asks our driver library what it would choose.
void machine_ask_driver(Arena *arena, Machine *machine);

#endif
