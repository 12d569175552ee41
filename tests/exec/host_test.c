#include <sched.h>
#include <sys/stat.h>

#include "exec/host.h"
#include "testing.h"

TEST(the_tightest_ancestor_sets_the_quota) {
    mkdir("outer", 0700);
    mkdir("outer/inner", 0700);
    write_file("membership", "0::/outer/inner\n");
    write_file("outer/inner/cpu.max", "max 100000\n");
    assert_int_equal(cgroup_cores("membership", "."), 0);
    write_file("outer/cpu.max", "250000 100000\n");
    assert_int_equal(cgroup_cores("membership", "."), 3);
    write_file("cpu.max", "5000 100000\n");
    assert_int_equal(cgroup_cores("membership", "."), 1);
    assert_int_equal(cgroup_cores("absent", "."), 0);
}

// A container sees its own group at the root, under the host's name for it.
TEST(the_first_version_of_cgroups_is_read_too) {
    mkdir("cpu", 0700);
    write_file("membership", "5:cpuset:/\n4:cpu,cpuacct:/docker/abc\nnonsense\n");
    write_file("cpu/cpu.cfs_period_us", "100000\n");
    write_file("cpu/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(cgroup_cores("membership", "."), 0);
    write_file("cpu/cpu.cfs_quota_us", "400000\n");
    assert_int_equal(cgroup_cores("membership", "."), 4);
}

TEST(settings_are_read_and_bad_ones_ignored) {
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(sched_getcpu(), &one);
    assert_int_equal(sched_setaffinity(0, sizeof one, &one), 0);
    setenv("ANYWARP_THREADS", "many", 1);
    setenv("ANYWARP_TIMEOUT", "2.25", 1);
    setenv("ANYWARP_CACHE_MIB", "3", 1);
    setenv("ANYWARP_ISA", "sse2", 1);
    assert_int_equal(host()->threads, 1);
    assert_true(host()->timeout_seconds == 2.25);
    assert_int_equal(host()->cache_bytes, 3 << 20);
    assert_int_equal(host()->isa, JIT_ISA_SSE2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(the_tightest_ancestor_sets_the_quota),
        scratch_test(the_first_version_of_cgroups_is_read_too),
        cmocka_unit_test(settings_are_read_and_bad_ones_ignored),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
