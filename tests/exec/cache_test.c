#include <glob.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include "exec/code/cache.h"
#include "testing.h"

enum { ROOMY = 1 << 30, OBJECT_BYTES = 8000 };

static Digest key_of(int number) { return digest_add((Digest){0}, &number, sizeof number); }

static void store(int number, uint64_t limit) {
    char bytes[OBJECT_BYTES];
    memset(bytes, number, sizeof bytes);
    cache_store(key_of(number), (JitObject){bytes, sizeof bytes}, limit);
}

static bool holds(int number) {
    JitObject object;
    if (!cache_fetch(key_of(number), &object)) return false;
    bool right = object.size == OBJECT_BYTES;
    for (size_t i = 0; i < object.size; i++) right &= ((char *)object.bytes)[i] == (char)number;
    free(object.bytes);
    return right;
}

// Returns how many there are, and the path of the first.
static size_t list_entries(char first[128]) {
    glob_t found;
    if (glob("a/b/kernels/*", 0, NULL, &found) != 0) return 0;
    size_t count = found.gl_pathc;
    snprintf(first, 128, "%s", found.gl_pathv[0]);
    globfree(&found);
    return count;
}

TEST(keeps_an_object_privately) {
    assert_false(holds(1));
    store(1, ROOMY);
    assert_true(holds(1));
    assert_false(holds(2));
    struct stat status;
    assert_int_equal(stat("a/b/kernels", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0700);
}

TEST(damage_is_a_miss_that_the_next_store_mends) {
    char path[128];
    for (off_t size = 0; size <= OBJECT_BYTES + 32; size += (OBJECT_BYTES + 32) / 4) {
        store(1, ROOMY);
        assert_true(holds(1));
        assert_int_equal(list_entries(path), 1);
        assert_int_equal(truncate(path, size), 0);
        assert_false(cache_fetch(key_of(1), &(JitObject){0}));
    }
}

TEST(an_entry_under_another_key_is_a_miss) {
    char first[128], second[128];
    store(1, ROOMY);
    list_entries(first);
    assert_int_equal(rename(first, "aside"), 0);
    store(2, ROOMY);
    list_entries(second);
    assert_int_equal(rename("aside", second), 0);
    assert_false(cache_fetch(key_of(2), &(JitObject){0}));
}

TEST(a_folder_that_others_can_write_is_not_used) {
    store(1, ROOMY);
    assert_int_equal(chmod("a/b/kernels", 0777), 0);
    assert_false(holds(1));
    store(2, ROOMY);
    assert_int_equal(list_entries((char[128]){0}), 1);
}

TEST(an_unusable_disk_is_only_a_miss) {
    write_file("a", "a file where the folder should be");
    store(1, ROOMY);
    assert_false(holds(1));
    assert_int_equal(remove("a"), 0);

    pid_t child = fork();
    if (child == 0) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
        store(1, ROOMY);
        _exit(holds(1));
    }
    assert_int_equal(outcome_of(child), 0);
    assert_int_equal(list_entries((char[128]){0}), 0);
}

TEST(the_oldest_entries_go_and_other_files_stay) {
    enum { ROOM = 64, STORES = 400 };
    store(0, ROOMY);
    write_file("a/b/kernels/notes.txt", "mine");
    for (int i = 1; i < STORES; i++) store(i, ROOM * 8192);
    assert_in_range(list_entries((char[128]){0}), ROOM, ROOM * 3 / 2);
    assert_false(holds(0));
    assert_true(holds(STORES - 1));
    assert_string_equal(read_file("a/b/kernels/notes.txt"), "mine");
}

TEST(a_reader_never_misses_while_processes_rewrite_the_entry) {
    pid_t children[4];
    for (int i = 0; i < 4; i++) {
        children[i] = fork();
        if (children[i]) continue;
        for (int turn = 0; turn < 50; turn++) {
            store(1, ROOMY);
            if (!holds(1)) _exit(1);
        }
        _exit(0);
    }
    for (int i = 0; i < 4; i++) assert_int_equal(outcome_of(children[i]), 0);
    assert_int_equal(list_entries((char[128]){0}), 1);
}

int main(void) {
    setenv("ANYWARP_CACHE", "a/b", 1);
    const struct CMUnitTest tests[] = {
        scratch_test(keeps_an_object_privately),
        scratch_test(damage_is_a_miss_that_the_next_store_mends),
        scratch_test(an_entry_under_another_key_is_a_miss),
        scratch_test(a_folder_that_others_can_write_is_not_used),
        scratch_test(an_unusable_disk_is_only_a_miss),
        scratch_test(the_oldest_entries_go_and_other_files_stay),
        scratch_test(a_reader_never_misses_while_processes_rewrite_the_entry),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
