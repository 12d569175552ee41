// The facts about each architecture and each CUDA release.
#include <stdlib.h>

#include "base/arena.h"
#include "image/arch.h"

#define KIB 1024
#define NO_LIMIT INT32_MAX

// clang-format off
static const ArchTextureLimits tesla_textures = {
    .texture_1d = 8192, .texture_1d_linear = 1 << 27,
    .texture_2d = {65536, 32768}, .texture_2d_linear = {65000, 65000, 1048544},
    .texture_3d = {2048, 2048, 2048},
    .layered_1d = {8192, 512}, .layered_2d = {8192, 8192, 512},
};
static const ArchTextureLimits fermi_textures = {
    65536, 1 << 27, 16384, 16384,
    {65536, 65535}, {65000, 65000, 1048544}, {16384, 16384}, {2048, 2048, 2048},
    {16384, 16384}, {16384, 2048}, {16384, 16384, 2048}, {16384, 2046},
    65536, {65536, 32768}, {65536, 32768, 2048},
};
static const ArchTextureLimits kepler_textures = {
    65536, 1 << 27, 16384, 16384,
    {65536, 65536}, {65000, 65000, 1048544}, {16384, 16384}, {4096, 4096, 4096},
    {16384, 16384}, {16384, 2048}, {16384, 16384, 2048}, {16384, 2046},
    65536, {65536, 32768}, {65536, 32768, 2048},
};
static const ArchTextureLimits maxwell_textures = {
    65536, 1 << 27, 16384, 16384,
    {65536, 65536}, {65536, 65536, 1048544}, {16384, 16384}, {4096, 4096, 4096},
    {16384, 16384}, {16384, 2048}, {16384, 16384, 2048}, {16384, 2046},
    16384, {65536, 65536}, {4096, 4096, 4096},
};
static const ArchTextureLimits pascal_textures = {
    131072, 1 << 28, 32768, 32768,
    {131072, 65536}, {131072, 65000, 2097120}, {32768, 32768}, {16384, 16384, 16384},
    {32768, 32768}, {32768, 2048}, {32768, 32768, 2048}, {32768, 2046},
    32768, {131072, 65536}, {16384, 16384, 16384},
};

// Arguments are per multiprocessor unless they say otherwise; registers and memory are in Ki.
#define TESLA(threads, registers)                                                                  \
    {512, threads, 8, {512, 512, 64}, {65535, 65535, 1}, 124, (registers) * KIB,                   \
     (registers) * KIB, 16 * KIB, 16 * KIB, 16 * KIB, 0, 64 * KIB, 16 * KIB, 256, 256, 32,         \
     &tesla_textures}
#define FERMI                                                                                      \
    {1024, 1536, 8, {1024, 1024, 64}, {65535, 65535, 65535}, 63, 32 * KIB, 32 * KIB, 48 * KIB,     \
     48 * KIB, 48 * KIB, 0, 64 * KIB, 512 * KIB, 4096, 512, 32, &fermi_textures}
#define KEPLER_TO_PASCAL(blocks, thread_registers, block_registers, registers, shared, textures)   \
    {1024, 2048, blocks, {1024, 1024, 64}, {NO_LIMIT, 65535, 65535}, thread_registers,             \
     (block_registers) * KIB, (registers) * KIB, 48 * KIB, 48 * KIB, (shared) * KIB, 0, 64 * KIB,  \
     512 * KIB, 4096, 512, 32, &textures##_textures}
#define SINCE_VOLTA(threads, blocks, shared, reserved)                                             \
    {1024, threads, blocks, {1024, 1024, 64}, {NO_LIMIT, 65535, 65535}, 255, 64 * KIB, 64 * KIB,   \
     48 * KIB, ((shared) - (reserved)) * KIB, (shared) * KIB, (reserved) * KIB, 64 * KIB,          \
     512 * KIB, 32764, 512, 32, &pascal_textures}

// Number, generation, first PTX, first CUDA, last CUDA, last driver; then a card with its
// multiprocessors, MiB, MHz, memory MHz, bus bits, L2 KiB and whether it is integrated. A Jetson's
// last driver is the desktop branch with the same last CUDA.
static const Arch architectures[] = {
    {10, "Tesla", 10, 1000, 6050, 340, "GeForce 8800 GTX", 16, 768, 1350, 900, 384, 0, false,
     TESLA(768, 8)},
    {11, "Tesla", 10, 1000, 6050, 340, "GeForce 9800 GT", 14, 512, 1500, 900, 256, 0, false,
     TESLA(768, 8)},
    {12, "Tesla", 12, 2000, 6050, 340, "GeForce GT 240", 12, 1024, 1340, 1700, 128, 0, false,
     TESLA(1024, 16)},
    {13, "Tesla", 12, 2000, 6050, 340, "Tesla C1060", 30, 4096, 1296, 800, 512, 0, false,
     TESLA(1024, 16)},
    {20, "Fermi", 20, 3000, 8000, 390, "Tesla C2050", 14, 3072, 1147, 1500, 384, 768, false,
     FERMI},
    {21, "Fermi", 20, 3020, 8000, 390, "GeForce GTX 460", 7, 1024, 1350, 1800, 256, 512, false,
     FERMI},
    {30, "Kepler", 30, 4020, 10020, 470, "GeForce GTX 680", 8, 2048, 1058, 3004, 256, 512, false,
     KEPLER_TO_PASCAL(16, 63, 64, 64, 48, kepler)},
    {32, "Kepler", 40, 6000, 10020, 340, "Jetson TK1", 1, 2048, 852, 924, 64, 128, true,
     KEPLER_TO_PASCAL(16, 255, 32, 64, 48, kepler)},
    {35, "Kepler", 31, 5000, 11080, 470, "Tesla K20c", 13, 5120, 706, 2600, 320, 1280, false,
     KEPLER_TO_PASCAL(16, 255, 64, 64, 48, kepler)},
    {37, "Kepler", 41, 6050, 11080, 470, "Tesla K80", 13, 12288, 824, 2505, 384, 1536, false,
     KEPLER_TO_PASCAL(16, 255, 64, 128, 112, kepler)},
    {50, "Maxwell", 40, 6000, 12090, 580, "GeForce GTX 750 Ti", 5, 2048, 1085, 2700, 128, 2048,
     false, KEPLER_TO_PASCAL(32, 255, 64, 64, 64, maxwell)},
    {52, "Maxwell", 41, 6050, 12090, 580, "GeForce GTX 980", 16, 4096, 1216, 3505, 256, 2048, false,
     KEPLER_TO_PASCAL(32, 255, 64, 64, 96, maxwell)},
    {53, "Maxwell", 42, 7000, 12090, 440, "Jetson TX1", 2, 4096, 998, 1600, 64, 256, true,
     KEPLER_TO_PASCAL(32, 255, 32, 64, 64, maxwell)},
    {60, "Pascal", 50, 8000, 12090, 580, "Tesla P100", 56, 16384, 1329, 715, 4096, 4096, false,
     KEPLER_TO_PASCAL(32, 255, 64, 64, 64, pascal)},
    {61, "Pascal", 50, 8000, 12090, 580, "GeForce GTX 1080", 20, 8192, 1734, 5005, 256, 2048, false,
     KEPLER_TO_PASCAL(32, 255, 64, 64, 96, pascal)},
    {62, "Pascal", 50, 8000, 12090, 440, "Jetson TX2", 2, 8192, 1300, 1866, 128, 512, true,
     KEPLER_TO_PASCAL(32, 255, 32, 64, 64, pascal)},
    {70, "Volta", 60, 9000, 12090, 580, "Tesla V100", 80, 16384, 1530, 877, 4096, 6144, false,
     SINCE_VOLTA(2048, 32, 96, 0)},
    {72, "Volta", 61, 9010, 12090, 535, "Jetson AGX Xavier", 8, 32768, 1377, 2133, 256, 512,
     true, SINCE_VOLTA(2048, 32, 96, 0)},
    {75, "Turing", 63, 10000, 0, 0, "Tesla T4", 40, 15360, 1590, 5001, 256, 4096, false,
     SINCE_VOLTA(1024, 16, 64, 0)},
    {80, "Ampere", 70, 11000, 0, 0, "A100", 108, 40960, 1410, 1215, 5120, 40960, false,
     SINCE_VOLTA(2048, 32, 164, 1)},
    {86, "Ampere", 71, 11010, 0, 0, "GeForce RTX 3090", 82, 24576, 1695, 9751, 384, 6144, false,
     SINCE_VOLTA(1536, 16, 100, 1)},
    {87, "Ampere", 74, 11040, 0, 0, "Jetson AGX Orin", 16, 32768, 1300, 3200, 256, 4096, true,
     SINCE_VOLTA(1536, 16, 164, 1)},
    {89, "Ada", 78, 11080, 0, 0, "GeForce RTX 4090", 128, 24576, 2520, 10501, 384, 73728, false,
     SINCE_VOLTA(1536, 24, 100, 1)},
    {90, "Hopper", 78, 11080, 0, 0, "H100", 132, 81920, 1980, 2619, 5120, 51200, false,
     SINCE_VOLTA(2048, 32, 228, 1)},
    {100, "Blackwell", 86, 12080, 0, 0, "B200", 148, 184320, 1965, 3996, 7680, 129536, false,
     SINCE_VOLTA(2048, 32, 228, 1)},
    {103, "Blackwell", 88, 12090, 0, 0, "B300", 148, 276480, 2032, 3996, 7680, 129536, false,
     SINCE_VOLTA(2048, 32, 228, 1)},
    {110, "Blackwell", 90, 13000, 0, 0, "Jetson AGX Thor", 20, 131072, 1575, 4266, 256, 32768, true,
     SINCE_VOLTA(1536, 24, 228, 1)},
    {120, "Blackwell", 87, 12080, 0, 0, "GeForce RTX 5090", 170, 32768, 2407, 14001, 512, 98304,
     false, SINCE_VOLTA(1536, 24, 100, 1)},
    {121, "Blackwell", 88, 12090, 0, 0, "GB10", 48, 131072, 2418, 4266, 256, 24576, false,
     SINCE_VOLTA(1536, 24, 100, 1)},
};

static const CudaRelease releases[] = {
    {1000, 10, "100.14"},  {1010, 11, "169.09"},  {2000, 12, "177.67"},  {2010, 13, "180.22"},
    {2020, 14, "185.18"},  {3000, 20, "195.36"},  {3010, 21, "256.40"},  {3020, 22, "260.19"},
    {4000, 23, "270.41"},  {4010, 30, "285.05"},  {4020, 30, "295.41"},  {5000, 31, "304.54"},
    {5050, 32, "319.37"},  {6000, 40, "331.62"},  {6050, 41, "340.29"},  {7000, 42, "346.46"},
    {7050, 43, "352.31"},  {8000, 50, "367.48"},  {9000, 60, "384.81"},  {9010, 61, "390.46"},
    {9020, 62, "396.26"},  {10000, 63, "410.48"}, {10010, 64, "418.39"}, {10020, 65, "440.33"},
    {11000, 70, "450.36"}, {11010, 71, "455.23"}, {11020, 72, "460.27"}, {11030, 73, "465.19"},
    {11040, 74, "470.42"}, {11050, 75, "495.29"}, {11060, 76, "510.39"}, {11070, 77, "515.43"},
    {11080, 78, "520.61"}, {12000, 80, "525.60"}, {12010, 81, "530.30"}, {12020, 82, "535.54"},
    {12030, 83, "545.23"}, {12040, 84, "550.54"}, {12050, 85, "555.42"}, {12060, 85, "560.28"},
    {12070, 86, "565.57"}, {12080, 87, "570.26"}, {12090, 88, "575.51"}, {13000, 90, "580.65"},
    {13010, 91, "590.44"},
};
// clang-format on

const Arch *arch_table(size_t *count) {
    *count = COUNT_OF(architectures);
    return architectures;
}

const CudaRelease *cuda_release_at_least(unsigned cuda) {
    for (size_t i = 0; i < COUNT_OF(releases); i++)
        if (releases[i].cuda >= cuda) return &releases[i];
    return NULL;
}

const CudaRelease *cuda_release_for_ptx(unsigned ptx) {
    for (size_t i = 0; i < COUNT_OF(releases); i++)
        if (releases[i].ptx >= ptx) return &releases[i];
    return NULL;
}

const CudaRelease *cuda_release_at_most(unsigned cuda) {
    size_t i = COUNT_OF(releases) - 1;
    while (i > 0 && releases[i].cuda > cuda) i--;
    return &releases[i];
}

const CudaRelease *cuda_release_for_driver(unsigned branch) {
    size_t i = COUNT_OF(releases) - 1;
    while (i > 0 && strtoul(releases[i].driver, NULL, 10) > branch) i--;
    return &releases[i];
}
