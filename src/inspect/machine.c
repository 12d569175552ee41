#include "inspect/machine.h"

#include <ctype.h>
#include <cuda.h>
#include <glob.h>
#include <grp.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cc/toolkit.h"
#include "driver/extensions.h"

static void note(Arena *arena, Machine *machine, const char *problem, const char *fix) {
    vec_push(arena, &machine->findings, (Finding){problem, fix});
}

// Empty if the file cannot be read.
static const char *first_line(Arena *arena, const char *folder, const char *name) {
    enum { LONGEST = 512 };
    char *line = arena_alloc(arena, LONGEST, 1);
    FILE *file = fopen(arena_format(arena, "%s/%s", folder, name), "re");
    if (!file) return line;
    if (!fgets(line, LONGEST, file)) line[0] = '\0';
    fclose(file);
    return line;
}

static Words matching(Arena *arena, const char *root, const char *pattern) {
    Words paths = {0};
    glob_t found;
    if (glob(arena_format(arena, "%s%s", root, pattern), 0, NULL, &found) != 0) return paths;
    for (size_t i = 0; i < found.gl_pathc; i++)
        words_add(arena, &paths, arena_format(arena, "%s", found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

// From "NVRM version: NVIDIA UNIX x86_64 Kernel Module  535.54.03  Tue Jun 6 ...".
static const char *read_kernel_driver(Arena *arena, const char *root) {
    Words words = words_split(arena, first_line(arena, root, "proc/driver/nvidia/version"), " \n");
    vec_each (word, &words)
        if (isdigit((unsigned char)word[0]) && strchr(word, '.')) return word;
    return NULL;
}

static void read_cards(Arena *arena, Machine *machine, const char *root) {
    Words folders = matching(arena, root, "/sys/bus/pci/devices/*");
    vec_each (folder, &folders) {
        bool is_nvidias = starts_with(first_line(arena, folder, "vendor"), "0x10de");
        if (!is_nvidias || !starts_with(first_line(arena, folder, "class"), "0x03")) continue;
        char *link = arena_alloc(arena, PATH_MAX, 1);
        bool is_bound = readlink(arena_format(arena, "%s/driver", folder), link, PATH_MAX - 1) > 0;
        PciCard card = {path_name(folder), is_bound ? path_name(link) : NULL};
        vec_push(arena, &machine->cards, card);
        if (!card.driver)
            note(arena, machine, arena_format(arena, "the card at %s has no driver", card.address),
                 "install NVIDIA's driver; if it is installed, see whether Secure Boot refused it");
        else if (strcmp(card.driver, "nvidia") != 0)
            note(arena, machine,
                 arena_format(arena, "the card at %s is driven by %s, which has no CUDA",
                              card.address, card.driver),
                 "install NVIDIA's driver in its place, and restart");
    }
}

static void read_nodes(Arena *arena, Machine *machine, const char *root) {
    Words paths = matching(arena, root, "/dev/nvidia*"), names = {0};
    vec_each (path, &paths) {
        struct stat status;
        const char *name = path_name(path);
        bool is_needed = is_one_of(name, "nvidiactl nvidia-uvm") ||
                         isdigit((unsigned char)name[strlen("nvidia")]);
        if (!is_needed || stat(path, &status) != 0) continue;
        const struct group *group = getgrgid(status.st_gid);
        DeviceNode node = {path + strlen(root),
                           group ? arena_format(arena, "%s", group->gr_name)
                                 : arena_format(arena, "%u", status.st_gid),
                           status.st_mode & 0777, access(path, R_OK | W_OK) == 0};
        vec_push(arena, &machine->nodes, node);
        words_add(arena, &names, name);
        if (node.is_usable) continue;
        bool group_may = (node.mode & 060) == 060 && status.st_gid != 0;
        note(arena, machine, arena_format(arena, "you may not open %s", node.path),
             group_may ? arena_format(arena, "join the group %s, and log in again", node.group)
                       : "have its mode set to 0666, as NVIDIA's driver does by default");
    }
    if (machine->kernel_driver &&
        !(words_contain(names, "nvidiactl") && words_contain(names, "nvidia-uvm")))
        note(arena, machine,
             "the driver is loaded, but /dev/nvidiactl or /dev/nvidia-uvm is missing",
             "run `nvidia-modprobe -u -c 0`; a container must be started with access to the GPU");
}

void machine_read_system(Arena *arena, Machine *machine, const char *root) {
    machine->kernel_driver = read_kernel_driver(arena, root);
    read_cards(arena, machine, root);
    read_nodes(arena, machine, root);
    const char *visible = machine->visible_devices = getenv("CUDA_VISIBLE_DEVICES");
    if (visible && !isdigit((unsigned char)*visible) && !starts_with_one_of(visible, "GPU- MIG-"))
        note(arena, machine,
             arena_format(arena, "CUDA_VISIBLE_DEVICES is '%s', which hides every GPU", visible),
             "unset it, or list the numbers of the GPUs to use");
}

static void *required_function(Arena *arena, const char *name) {
    void *function = toolkit_driver_function(arena, name);
    if (!function)
        arena_fail(arena, ERROR_OPERATING_SYSTEM, "cannot load %s",
                   toolkit_path(arena, "lib/libanywarp.so"));
    return function;
}
#define DRIVER(name) ((__typeof__(name) *)required_function(arena, #name))

static int attribute(Arena *arena, CUdevice device, CUdevice_attribute which) {
    int value = 0;
    DRIVER(cuDeviceGetAttribute)(&value, which, device);
    return value;
}

static void read_device(Arena *arena, Machine *machine, CUdevice device) {
    enum { LONGEST_NAME = 256 };
    char *name = arena_alloc(arena, LONGEST_NAME, 1);
    DRIVER(cuDeviceGetName)(name, LONGEST_NAME - 1, device);
    int major = attribute(arena, device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
    int minor = attribute(arena, device, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    bool has_watchdog = attribute(arena, device, CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT);
    vec_push(arena, &machine->devices,
             (MachineDevice){name, (unsigned)(10 * major + minor), has_watchdog});
    if (has_watchdog)
        note(arena, machine,
             arena_format(arena, "device %d has a watchdog, which ends any long kernel", device),
             machine->uses_cpu ? "unset ANYWARP_TIMEOUT"
                               : "split the work, or use a card that drives no display");
    if (attribute(arena, device, CU_DEVICE_ATTRIBUTE_COMPUTE_MODE) == CU_COMPUTEMODE_PROHIBITED)
        note(arena, machine, arena_format(arena, "device %d's compute mode prohibits use", device),
             "run `nvidia-smi -c DEFAULT` as root");
}

void machine_ask_driver(Arena *arena, Machine *machine) {
    machine->uses_cpu = DRIVER(anywarp_uses_cpu)();
    machine->reason = DRIVER(anywarp_backend_reason)();
    machine->driver_library = DRIVER(anywarp_nvidia_driver_path)();
    int count = 0, version = 0;
    if (DRIVER(cuInit)(0) == CUDA_SUCCESS) DRIVER(cuDeviceGetCount)(&count);
    for (CUdevice device = 0; device < count; device++) read_device(arena, machine, device);
    if (machine->driver_library) DRIVER(cuDriverGetVersion)(&version);
    machine->cuda = (unsigned)version;
    if (!count && machine->uses_cpu)
        machine->reason = "the CPU device did not start; check CUDA_VISIBLE_DEVICES and the "
                          "variables whose names begin with ANYWARP_";
}
