// Fat binaries, ELF files and the rules for choosing an image.
#include "../libraries/testing.h"

#include <lz4.h>
#include <string.h>
#include <zstd.h>

#include "image/elf.h"
#include "image/image.h"

static const char ptx[] = "// .version 1.0\n/* .target sm_10 */ .version 7.8\n"
                          ".target texmode_independent, sm_90a, debug\n.address_size 64\n";
static Error error;

static FatbinEntry entry_for(FatbinKind kind, const char *target) {
    FatbinEntry entry = {kind, .payload = target, .size = strlen(target)};
    assert_true(arch_target_parse(target, &entry.target));
    return entry;
}

static Fatbin written(const FatbinEntry *entries, size_t count) {
    size_t size;
    void *data = fatbin_write(entries, count, &size, &error);
    Fatbin fatbin;
    assert_true(fatbin_open(&fatbin, data, size, &error));
    assert_int_equal(fatbin.size, size);
    return fatbin;
}

// The same PTX: plain, in LZ4 and in zstd.
static Fatbin sample(void) {
    FatbinEntry entries[3];
    char lz4[256], zstd[256];
    assert_true(fatbin_entry_from_ptx(&entries[0], ptx, IMAGE_SIZE_UNKNOWN, &error));
    entries[0].identifier = "kernel.cu", entries[0].identifier_length = 9;
    entries[1] = entries[2] = entries[0];
    entries[1].compression = FATBIN_LZ4, entries[1].payload = lz4;
    entries[1].size = (size_t)LZ4_compress_default(ptx, lz4, (int)strlen(ptx), sizeof lz4);
    entries[2].compression = FATBIN_ZSTD, entries[2].payload = zstd;
    entries[2].size = ZSTD_compress(zstd, sizeof zstd, ptx, strlen(ptx), 1);
    return written(entries, 3);
}

TEST(what_is_written_is_read_back) {
    Fatbin fatbin = sample();
    unsigned count = 0;
    for (FatbinEntry entry = {0}; fatbin_next(&fatbin, &entry); count++) {
        assert_int_equal(entry.compression, count);
        assert_int_equal(entry.version, 78);
        assert_true(entry.debug);
        assert_string_equal(arch_target_name(entry.target).text, "90a");
        assert_memory_equal(entry.identifier, "kernel.cu", entry.identifier_length);
        char *text = fatbin_unpack(&entry, NULL, &error);
        assert_string_equal(text, ptx);
        free(text);
    }
    assert_int_equal(count, 3);

    FatbinWrapper wrapper = {FATBIN_WRAPPER_MAGIC, 1, fatbin.start};
    char *text = image_ptx_for_cpu(&wrapper, IMAGE_SIZE_UNKNOWN, NULL, &error);
    assert_string_equal(text, ptx);
    free(text);
    free((void *)fatbin.start);
}

static bool unpack_all(void *context, const FoundFatbin *found, Error *failure) {
    (void)context;
    for (FatbinEntry entry = {0}; fatbin_next(&found->fatbin, &entry);)
        free(fatbin_unpack(&entry, NULL, failure));
    return true;
}

static bool read_all(const void *data, size_t size) {
    ElfFile elf;
    ElfSymbol symbol;
    if (elf_open(&elf, data, size, &error)) {
        elf_find_symbol(&elf, "absent", &symbol);
        elf_needed_library(&elf, "absent");
    }
    return image_visit_fatbins(data, size, unpack_all, NULL, &error);
}

// Sets each byte of [first, size) to extremes in turn, in a copy that ends at a guard page.
static unsigned refusals_when_damaged(const void *original, size_t size, size_t first) {
    uint8_t *copy = memcpy(guarded(size), original, size);
    unsigned refusals = 0;
    for (size_t i = first; i < size; i++) {
        uint8_t kept = copy[i];
        for (unsigned value = 0; value < 256; value += 85) {
            copy[i] = (uint8_t)value;
            refusals += !read_all(copy, size);
        }
        copy[i] = kept;
    }
    release(copy, size);
    return refusals;
}

TEST(damaged_fat_binaries_are_refused_without_a_stray_read) {
    Fatbin fatbin = sample(), cut;
    assert_true(refusals_when_damaged(fatbin.start, fatbin.size, 0) > 100);
    for (size_t size = 0; size < fatbin.size; size++) {
        void *copy = memcpy(guarded(size), fatbin.start, size);
        assert_false(fatbin_open(&cut, copy, size, &error));
        assert_int_equal(error.code, ERROR_INVALID_IMAGE);
        release(copy, size);
    }
    free((void *)fatbin.start);
}

TEST(a_forged_size_is_not_allocated) {
    FatbinEntry entry = {FATBIN_PTX, .compression = FATBIN_ZSTD, "", 1, (size_t)1 << 40};
    assert_null(fatbin_unpack(&entry, NULL, &error));
    assert_non_null(strstr(error.message, "the limit is"));
}

TEST(this_program_is_read_and_survives_damage) {
    MappedFile file;
    ElfFile elf;
    ElfSymbol symbol;
    assert_true(mapped_file_open(&file, "/proc/self/exe", &error));
    assert_int_equal(image_kind(file.data, file.size), IMAGE_HOST_ELF);
    assert_true(elf_open(&elf, file.data, file.size, &error));
    assert_true(elf_find_symbol(&elf, "main", &symbol) && symbol.size > 0);
    assert_string_equal(elf_needed_library(&elf, "libcmocka"), "libcmocka.so.0");
    assert_true(refusals_when_damaged(file.data, file.size, elf.section_table) > 100);
    mapped_file_close(&file);
}

TEST(a_card_chooses_as_its_driver_does) {
    const FatbinEntry entries[] = {
        entry_for(FATBIN_CUBIN, "sm_20"),      entry_for(FATBIN_CUBIN, "sm_50"),
        entry_for(FATBIN_CUBIN, "sm_80"),      entry_for(FATBIN_CUBIN, "sm_86"),
        entry_for(FATBIN_CUBIN, "sm_100a"),    entry_for(FATBIN_PTX, "compute_60"),
        entry_for(FATBIN_PTX, "compute_75"),   entry_for(FATBIN_PTX, "compute_90a"),
        entry_for(FATBIN_PTX, "compute_100f"),
    };
    static const struct {
        unsigned card;
        const char *image;
    } choices[] = {{13, NULL},         {21, "sm_20"},       {35, NULL},       {52, "sm_50"},
                   {53, NULL},         {70, "compute_60"},  {80, "sm_80"},    {87, "compute_75"},
                   {89, "sm_86"},      {90, "compute_90a"}, {100, "sm_100a"}, {103, "compute_100f"},
                   {120, "compute_75"}};
    Fatbin fatbin = written(entries, COUNT_OF(entries));
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        FatbinEntry chosen;
        bool found = fatbin_choose(&fatbin, choices[i].card, &chosen, &error);
        assert_int_equal(found, choices[i].image != NULL);
        if (choices[i].image)
            assert_memory_equal(chosen.payload, choices[i].image, strlen(choices[i].image));
        else
            assert_int_equal(error.code, ERROR_NO_BINARY_FOR_GPU);
    }
    free((void *)fatbin.start);
}

TEST(the_table_is_in_order_and_agrees_with_the_releases) {
    size_t count;
    const Arch *table = arch_table(&count);
    for (size_t i = 0; i < count; i++) {
        assert_true(i == 0 || table[i - 1].number < table[i].number);
        assert_true(cuda_release_at_least(table[i].first_cuda)->ptx >= table[i].lowest_ptx);
        assert_true(table[i].limits.shared_per_block <= table[i].limits.shared_per_block_optin);
    }
    assert_ptr_equal(arch_find_by_name("8.6"), arch_find_by_name("compute_86"));
    assert_null(arch_find_by_name("sm_36"));
    assert_null(arch_find_by_name("sm_99999999999999999999"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_is_read_back),
        cmocka_unit_test(damaged_fat_binaries_are_refused_without_a_stray_read),
        cmocka_unit_test(a_forged_size_is_not_allocated),
        cmocka_unit_test(this_program_is_read_and_survives_damage),
        cmocka_unit_test(a_card_chooses_as_its_driver_does),
        cmocka_unit_test(the_table_is_in_order_and_agrees_with_the_releases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
