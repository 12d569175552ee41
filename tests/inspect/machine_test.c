// What doctor makes of a machine, shown a made-up /proc, /sys and /dev.
#include "../libraries/testing.h"

#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>

#include "inspect/machine.h"

static Arena arena;
static char root[] = "machine-XXXXXX";

static char *with_folders(const char *relative) {
    char *path = arena_format(&arena, "%s/%s", root, relative);
    for (char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        mkdir(arena_string(&arena, path, (size_t)(slash - path)), 0700);
    return path;
}

static void add_card(const char *address, const char *vendor, const char *driver) {
    const char *folder = arena_format(&arena, "sys/bus/pci/devices/%s", address);
    write_text(&arena, with_folders(arena_format(&arena, "%s/vendor", folder)), vendor);
    write_text(&arena, with_folders(arena_format(&arena, "%s/class", folder)), "0x030000\n");
    OK(symlink(driver, with_folders(arena_format(&arena, "%s/driver", folder))));
}

static bool finds(const Machine *machine, const char *words) {
    vec_each (finding, &machine->findings)
        if (strstr(finding.problem, words)) return true;
    return false;
}

static void examine(void *machine) {
    add_card("0000:01:00.0", "0x10de\n", "../drivers/nvidia");
    add_card("0000:02:00.0", "0x10de\n", "../drivers/nouveau");
    add_card("0000:03:00.0", "0x8086\n", "../drivers/i915");
    write_text(&arena, with_folders("proc/driver/nvidia/version"),
               "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  580.178.04  Release\n");
    write_text(&arena, with_folders("dev/nvidiactl"), "");
    OK(chmod(with_folders("dev/nvidiactl"), 0));
    setenv("CUDA_VISIBLE_DEVICES", "-1", 1);
    machine_read_system(&arena, machine, root);
}

static int remove_path(const char *path, __attribute__((unused)) const struct stat *status,
                       __attribute__((unused)) int kind, __attribute__((unused)) struct FTW *walk) {
    return remove(path);
}

TEST(each_fault_is_found) {
    Machine machine = {0};
    Error error;
    assert_non_null(mkdtemp(root));
    assert_true(arena_try(&arena, &error, examine, &machine));
    OK(nftw(root, remove_path, 8, FTW_DEPTH | FTW_PHYS));
    assert_string_equal(machine.kernel_driver, "580.178.04");
    assert_int_equal(machine.cards.count, 2);
    assert_true(finds(&machine, "0000:02:00.0 is driven by nouveau"));
    assert_false(finds(&machine, "0000:01:00.0"));
    assert_true(finds(&machine, "/dev/nvidia-uvm is missing"));
    assert_true(finds(&machine, "hides every GPU"));
    assert_int_equal(finds(&machine, "may not open /dev/nvidiactl"), geteuid() != 0);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_fault_is_found)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
