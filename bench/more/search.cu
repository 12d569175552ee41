// Binary search of random keys in a sorted table: dependent gathers in a divergent loop.
#include "../harness/bench.h"

#if DEVICE_CODE
__global__ void search(int n, int size, GLOBAL const int *table, GLOBAL const int *keys,
                       GLOBAL int *places) {
    int i = GLOBAL_X;
    if (i >= n) return;
    int key = keys[i], low = 0, high = size;
    while (low < high) {
        int middle = (low + high) / 2;
        if (table[middle] < key)
            low = middle + 1;
        else
            high = middle;
    }
    places[i] = low;
}
#endif

#if HOST_CODE
int main() {
    const int n = 1000001, size = 1000000, block = 256, passes = 1;
    auto table = random_vector<int>(size, 0, 1e9);
    std::sort(table.begin(), table.end());
    const auto keys = random_vector<int>(n, 0, 1e9);
    auto d_table = to_device(table), d_keys = to_device(keys), d_places = device_output<int>(n);

    const Timing timing = measure(passes, [&] {
        LAUNCH(search, ceil_div(n, block), block, n, size, d_table, d_keys, d_places);
    });

    std::vector<int> places(n);
    for (int i = 0; i < n; i++)
        places[i] = std::lower_bound(table.begin(), table.end(), keys[i]) - table.begin();
    check(d_places, places);
    report(timing, 0, 0);
}
#endif
