#include "exec/device/format.h"
#include "exec/device/heap.h"
#include "testing.h"

static void expect(const char *format, const void *arguments, const char *wanted, int result) {
    Text text = {0};
    assert_int_equal(format_text(&text, format, arguments), result);
    assert_int_equal(text.size, strlen(wanted));
    if (text.size) assert_memory_equal(text.bytes, wanted, text.size);
    free(text.bytes);
}

TEST(arguments_are_aligned_to_their_size) {
    struct {
        int letter;
        double real;
        int small;
        long long large;
        const char *words, *null;
    } arguments = {'a', 1.5, 0x12345, -(1LL << 40), "words", NULL};
    expect("%c|%8.2f|%hx|%lld|%-4.2s|%s|%%", &arguments,
           "a|    1.50|2345|-1099511627776|wo  |(null)|%", 6);
}

TEST(a_field_may_be_wider_than_the_first_guess) {
    char wanted[301];
    snprintf(wanted, sizeof wanted, "%300d", 7);
    expect("%300d", (int[]){7}, wanted, 1);
}

TEST(odd_formats_stay_text) {
    expect(NULL, NULL, "", -1);
    expect("", NULL, "", 0);
    expect("%n %y 100%", NULL, "%n %y 100%", 0);
}

TEST(the_heap_keeps_to_its_limit_and_reuses_what_is_freed) {
    Heap heap = HEAP_INITIALIZER;
    assert_false(heap_was_used(&heap));
    char *first = heap_allocate(&heap, 600, 1024), *second = heap_allocate(&heap, 1, 1024);
    if (!first || !second) abort();
    assert_true((uintptr_t)second % 16 == 0 && heap_was_used(&heap));
    assert_null(heap_allocate(&heap, 600, 1024));
    assert_null(heap_allocate(&heap, SIZE_MAX, SIZE_MAX));
    assert_true(heap_holds(&heap, first + 100, 500));
    assert_false(heap_holds(&heap, first + 100, 600));

    memset(first, 0, 600);
    assert_false(heap_free(&heap, first + 64));
    assert_true(heap_free(&heap, first));
    assert_true(heap_free(&heap, NULL));
    assert_non_null(heap_allocate(&heap, 1000, 1024));
    heap_destroy(&heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_are_aligned_to_their_size),
        cmocka_unit_test(a_field_may_be_wider_than_the_first_guess),
        cmocka_unit_test(odd_formats_stay_text),
        cmocka_unit_test(the_heap_keeps_to_its_limit_and_reuses_what_is_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
