// Start-up, and the devices' identity and size.
#include "cpu/device.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysinfo.h>

#include "cpu/watcher.h"
#include "exec/context.h"

enum { DEFAULT_ARCH = 80, DRIVER_VERSION = 13000 };

Devices devices;
const Watcher *watcher;
static char description[96] = "the device";

CUresult cpu_cuInit(unsigned flags) {
    (void)flags;
    const char *count = getenv("ANYWARP_DEVICES"), *arch = getenv("ANYWARP_ARCH");
    devices.count = 1;
    if (count && *count) {
        char *end;
        long number = strtol(count, &end, 10);
        if (*end || number < 0 || number > MAX_DEVICES)
            return explain(CUDA_ERROR_INVALID_VALUE,
                           "ANYWARP_DEVICES is '%s'; it must be a number from 0 to %d", count,
                           MAX_DEVICES);
        devices.count = (int)number;
    }
    if (arch && *arch) {
        devices.card = arch_find_by_name(arch);
        if (!devices.card)
            return explain(
                CUDA_ERROR_INVALID_VALUE,
                "ANYWARP_ARCH is '%s', which names no GPU architecture; write one like sm_35",
                arch);
        snprintf(description, sizeof description, "an sm_%u card (%s)", devices.card->number,
                 devices.card->card);
    }
    devices.arch = devices.card ? devices.card : arch_find(DEFAULT_ARCH);
    return devices.count ? CUDA_SUCCESS : CUDA_ERROR_NO_DEVICE;
}

const char *device_description(void) { return description; }

CUresult device_require(unsigned first_arch, const char *feature) {
    if (device_has(first_arch)) return CUDA_SUCCESS;
    return explain(CUDA_ERROR_NOT_SUPPORTED,
                   "%s need sm_%u or newer, and this is %s; use a newer card (--arch sm_%u), or do "
                   "without them",
                   feature, first_arch, description, first_arch);
}

int device_multiprocessors(void) {
    return devices.card ? devices.card->multiprocessors : (int)exec_thread_count();
}

int device_greatest_priority(void) {
    return device_has(ARCH_FIRST_WITH_STREAM_PRIORITIES) ? -5 : 0;
}

static size_t limited_by(const char *path, size_t bytes) {
    char text[32];
    FILE *file = fopen(path, "re");
    if (!file) return bytes;
    size_t limit = fgets(text, sizeof text, file) ? strtoull(text, NULL, 10) : 0;
    fclose(file);
    return limit ? MIN(limit, bytes) : bytes;
}

// A program that takes all it is offered must leave the host some.
static size_t share_of_host_memory(void) {
    struct sysinfo host;
    size_t bytes = sysinfo(&host) == 0 ? host.totalram * host.mem_unit : (size_t)1 << 32;
    bytes = limited_by("/sys/fs/cgroup/memory.max", bytes);
    bytes = limited_by("/sys/fs/cgroup/memory/memory.limit_in_bytes", bytes);
    return bytes / 4 * 3 / (size_t)devices.count >> 20 << 20;
}

size_t device_memory_bytes(void) {
    static _Atomic size_t bytes;
    if (!bytes)
        bytes = devices.card ? (size_t)devices.card->memory_mib << 20 : share_of_host_memory();
    return bytes;
}

static void read_processor_name(char *name, size_t size) {
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file) return;
    char line[256];
    while (!*name && fgets(line, sizeof line, file)) {
        const char *value = strstr(line, ": ");
        if (value && strncmp(line, "model name", 10) == 0)
            snprintf(name, size, " (%.*s)", (int)strcspn(value + 2, "\n"), value + 2);
    }
    fclose(file);
}

CUresult cpu_cuDeviceGetName(char *name, int size, CUdevice device) {
    TRY(device_check(device));
    REQUIRE(name && size > 0);
    if (devices.card) {
        snprintf(name, (size_t)size, "Anywarp CPU as %s", devices.card->card);
        return CUDA_SUCCESS;
    }
    char processor[128] = "";
    read_processor_name(processor, sizeof processor);
    snprintf(name, (size_t)size, "Anywarp CPU%s", processor);
    return CUDA_SUCCESS;
}

CUresult cpu_cuDriverGetVersion(int *version) { return GIVE(version, DRIVER_VERSION); }

CUresult cpu_cuDeviceGetCount(int *count) { return GIVE(count, devices.count); }

CUresult cpu_cuDeviceGet(CUdevice *device, int ordinal) {
    TRY(device_check(ordinal));
    return GIVE(device, ordinal);
}

CUresult cpu_cuDeviceTotalMem(size_t *bytes, CUdevice device) {
    TRY(device_check(device));
    return GIVE(bytes, device_memory_bytes());
}

CUresult cpu_cuDeviceGetUuid(CUuuid *uuid, CUdevice device) {
    TRY(device_check(device));
    CUuuid ours = {"Anywarp CPU"};
    ours.bytes[sizeof ours.bytes - 1] = (char)device;
    return GIVE(uuid, ours);
}

// Device N pretends to be on bus N + 1, so that every way of ordering devices agrees.
CUresult cpu_cuDeviceGetPCIBusId(char *id, int size, CUdevice device) {
    TRY(device_check(device));
    REQUIRE(id && size > 0);
    snprintf(id, (size_t)size, "0000:%02X:00.0", (unsigned)device + 1);
    return CUDA_SUCCESS;
}

// [domain:]bus:device[.function]
CUresult cpu_cuDeviceGetByPCIBusId(CUdevice *device, const char *id) {
    REQUIRE(id && strchr(id, ':'));
    const char *bus = strchr(id, ':') == strrchr(id, ':') ? id : strchr(id, ':') + 1;
    return cpu_cuDeviceGet(device, (int)strtol(bus, NULL, 16) - 1);
}

// There is no profiler to switch: `anywarp prof` records the whole run.
CUresult cpu_cuProfilerStart(void) { return CUDA_SUCCESS; }
CUresult cpu_cuProfilerStop(void) { return CUDA_SUCCESS; }
