// Thrust on the device: sorts, scans, reductions, compaction and searching, over several thread
// blocks.
#include <thrust/binary_search.h>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/reduce.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <vector>

template <class T> static unsigned long long fnv(const std::vector<T> &v) {
    const unsigned char *bytes = reinterpret_cast<const unsigned char *>(v.data());
    unsigned long long h = 14695981039346656037ull;
    for (size_t i = 0; i < v.size() * sizeof(T); i++) h = (h ^ bytes[i]) * 1099511628211ull;
    return h;
}

static uint32_t random32() {
    static uint64_t state = 2444;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

// Uniform in [-1, 1), exact in float.
static float uniform() { return float(random32() >> 8) / 8388608.0f - 1.0f; }

struct IsOdd {
    __host__ __device__ bool operator()(int x) const { return x & 1; }
};
struct Square {
    __host__ __device__ long long operator()(int x) const { return (long long)x * x; }
};
struct ByLastDigit {
    __host__ __device__ bool operator()(int a, int b) const { return a % 10 < b % 10; }
};

template <class T> void print(const char *label, const thrust::device_vector<T> &d) {
    std::vector<T> v(d.size());
    thrust::copy(d.begin(), d.end(), v.begin());
    printf("%s: size=%zu first=%.9g last=%.9g hash=%016llx\n", label, v.size(), double(v.front()),
           double(v.back()), fnv(v));
}

int main() {
    const int n = 20011;
    std::vector<int> input(n);
    for (int &x : input) x = int(random32() % 2001) - 1000;
    thrust::device_vector<int> keys(input.begin(), input.end()), values(n), out(n), sums(n);
    printf("reduce: %d\n", thrust::reduce(keys.begin(), keys.end(), 7));
    printf("sum of squares: %lld\n", thrust::transform_reduce(keys.begin(), keys.end(), Square(),
                                                              0ll, thrust::plus<long long>()));
    printf("first maximum at: %d\n",
           int(thrust::max_element(keys.begin(), keys.end()) - keys.begin()));
    thrust::inclusive_scan(keys.begin(), keys.end(), out.begin());
    print("inclusive scan", out);
    thrust::exclusive_scan(out.begin(), out.end(), out.begin(), -5, thrust::maximum<int>());
    print("running maximum, in place", out);
    out.erase(thrust::copy_if(keys.begin(), keys.end(), out.begin(), IsOdd()), out.end());
    print("copy_if", out);
    thrust::stable_sort(out.begin(), out.end(), ByLastDigit());
    print("stable sort with a comparator", out);
    thrust::sequence(values.begin(), values.end());
    thrust::stable_sort_by_key(keys.begin(), keys.end(), values.begin());
    print("sorted keys", keys);
    print("their values", values);
    out.resize(n);
    auto ends =
        thrust::reduce_by_key(keys.begin(), keys.end(), values.begin(), out.begin(), sums.begin());
    sums.erase(ends.second, sums.end());
    print("reduce_by_key", sums);
    out.resize(100);
    thrust::lower_bound(keys.begin(), keys.end(), thrust::counting_iterator<int>(-50),
                        thrust::counting_iterator<int>(50), out.begin());
    print("lower_bound", out);
    keys.erase(thrust::unique(keys.begin(), keys.end()), keys.end());
    print("unique", keys);
    std::vector<float> reals(n);
    for (float &x : reals) x = uniform();
    thrust::device_vector<float> floats(reals.begin(), reals.end());
    floats[17] = -INFINITY;
    thrust::sort(floats.begin(), floats.end(), thrust::greater<float>());
    print("floats, descending", floats);
}
