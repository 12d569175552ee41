// The ChaCha block function: integer adds, rotations and xors on sixteen live words.
#include "../harness/bench.h"

#define ROTATE(x, n) ((x) << (n) | (x) >> (32 - (n)))
#define STEP(a, b, d, n) (s[a] += s[b], s[d] = ROTATE(s[d] ^ s[a], n))
#define QUARTER(a, b, c, d)                                                                        \
    (STEP(a, b, d, 16), STEP(c, d, b, 12), STEP(a, b, d, 8), STEP(c, d, b, 7))
#define DOUBLE_ROUND()                                                                             \
    (QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13), QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15),     \
     QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12), QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14))

#if DEVICE_CODE
__global__ void chacha(int rounds, GLOBAL const unsigned *key, GLOBAL unsigned *out) {
    int i = GLOBAL_X;
    unsigned s[16], digest = 0;
    for (int k = 0; k < 16; k++) s[k] = key[k];
    s[12] += i;
    for (int round = 0; round < rounds; round += 2) DOUBLE_ROUND();
    for (int k = 0; k < 16; k++) digest ^= s[k];
    out[i] = digest;
}
#endif

#if HOST_CODE
int main() {
    const int n = 1 << 20, block = 128, rounds = 20, passes = 1;
    const auto key = random_vector<unsigned>(16, 0, 4e9);
    auto d_key = to_device(key), d_out = device_output<unsigned>(n);

    const Timing timing =
        measure(passes, [&] { LAUNCH(chacha, n / block, block, rounds, d_key, d_out); });

    std::vector<unsigned> out(n);
    for (int i = 0; i < n; i++) {
        unsigned s[16];
        std::copy(key.begin(), key.end(), s);
        s[12] += i;
        for (int round = 0; round < rounds; round += 2) DOUBLE_ROUND();
        for (unsigned word : s) out[i] ^= word;
    }
    check(d_out, out);
    report(timing, 0, 0);
}
#endif
