// The texture unit's arithmetic, bit for bit where possible: fixed-point coordinates, filter
// weights, address modes, cubemaps, levels and formats, at seeded points.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <vector>

#define CHECK(call) check(call, #call)
static void check(cudaError_t status, const char *call) {
    if (status == cudaSuccess) return;
    printf("%s: %s\n", call, cudaGetErrorName(status));
    exit(1);
}

static uint64_t seed;
static uint32_t random_bits() {
    seed = seed * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(seed >> 32);
}
static float between(double low, double high) {
    return float(std::fma(high - low, random_bits() / 4294967296.0, low));
}
static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, 4);
    return bits;
}
static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, 4);
    return value;
}

enum Fetch {
    FETCH,
    TEX_1D,
    TEX_2D,
    TEX_3D,
    LAYERED_1D,
    LAYERED_2D,
    LAYERED_CUBE,
    LEVEL_2D,
    GRAD_2D,
    GATHER_2,
    OFFSET_2D,
    QUERY_LEVEL
};

struct alignas(16) Point {
    float x, y, z, level;
    float dx[3];
    int layer;
    float dy[3];
    int unused;
};

// The result's type changes nothing in the hardware, so every format is read as float4.
template <Fetch fetch>
__global__ void sample(cudaTextureObject_t t, const Point *points, float4 *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    Point p = points[i];
    float4 r = {};
    switch (fetch) {
    case FETCH: r = tex1Dfetch<float4>(t, int(p.x)); break;
    case TEX_1D: r = tex1D<float4>(t, p.x); break;
    case TEX_2D: r = tex2D<float4>(t, p.x, p.y); break;
    case TEX_3D: r = tex3D<float4>(t, p.x, p.y, p.z); break;
    case LAYERED_1D: r = tex1DLayered<float4>(t, p.x, p.layer); break;
    case LAYERED_2D: r = tex2DLayered<float4>(t, p.x, p.y, p.layer); break;
    case LAYERED_CUBE: r = texCubemapLayered<float4>(t, p.x, p.y, p.z, p.layer); break;
    case LEVEL_2D: r = tex2DLod<float4>(t, p.x, p.y, p.level); break;
    case GRAD_2D: r = tex2DGrad<float4>(t, p.x, p.y, {p.dx[0], p.dx[1]}, {p.dy[0], p.dy[1]}); break;
    case GATHER_2: r = tex2Dgather<float4>(t, p.x, p.y, 2); break;
    case OFFSET_2D:
        asm("tex.2d.v4.f32.f32 {%0, %1, %2, %3}, [%4, {%5, %6}], {%7, %8};"
            : "=f"(r.x), "=f"(r.y), "=f"(r.z), "=f"(r.w)
            : "l"(t), "f"(p.x), "f"(p.y), "r"(i % 16 - 8), "r"(i / 16 % 16 - 8));
        break;
    case QUERY_LEVEL:
        asm("txq.level.width.b32 %0, [%1], %2;" : "=f"(r.x) : "l"(t), "r"(i % 8));
        asm("txq.level.height.b32 %0, [%1], %2;" : "=f"(r.y) : "l"(t), "r"(i % 8));
        break;
    }
    out[i] = r;
}

struct Texel {
    int x, y, z, level, channel;
};

struct Recipe {
    int width = 7, height = 0, depth = 0, levels = 0;
    unsigned flags = 0;
    cudaChannelFormatKind kind = cudaChannelFormatKindFloat;
    int bits = 32, channels = 4;
    bool linear_memory = false;
    cudaTextureDesc desc = {};
    std::function<uint32_t(Texel)> texel; // a channel's bits
    std::function<Point(int)> point;
    int count = 1024;

    Recipe &mode(int address, bool normalized, bool filtered) {
        for (auto &m : desc.addressMode) m = cudaTextureAddressMode(address);
        desc.normalizedCoords = normalized;
        desc.filterMode = filtered ? cudaFilterModeLinear : cudaFilterModePoint;
        return *this;
    }
};

static cudaResourceDesc make_resource(const Recipe &r) {
    cudaChannelFormatDesc format = {r.bits, r.channels > 1 ? r.bits : 0,
                                    r.channels > 2 ? r.bits : 0, r.channels > 2 ? r.bits : 0,
                                    r.kind};
    cudaExtent extent = make_cudaExtent(r.width, r.height, r.depth);
    cudaResourceDesc resource = {};
    if (r.levels) {
        resource.resType = cudaResourceTypeMipmappedArray;
        CHECK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, extent, r.levels,
                                       r.flags));
    } else if (!r.linear_memory) {
        CHECK(cudaMalloc3DArray(&resource.res.array.array, &format, extent, r.flags));
    }
    for (int level = 0; level < std::max(r.levels, 1); level++) {
        bool has_layers = r.flags & (cudaArrayLayered | cudaArrayCubemap);
        int w = std::max(r.width >> level, 1), h = std::max(r.height >> level, 1);
        int d = has_layers ? r.depth : std::max(r.depth >> level, 1);
        std::vector<char> bytes;
        for (int i = 0; i < w * h * d * r.channels; i++) {
            int at = i / r.channels;
            uint32_t bits = r.texel({at % w, at / w % h, at / w / h, level, i % r.channels});
            bytes.insert(bytes.end(), (char *)&bits, (char *)&bits + r.bits / 8);
        }
        if (r.linear_memory) {
            resource.resType = cudaResourceTypeLinear;
            resource.res.linear = {nullptr, format, bytes.size()};
            CHECK(cudaMalloc(&resource.res.linear.devPtr, bytes.size()));
            CHECK(cudaMemcpy(resource.res.linear.devPtr, bytes.data(), bytes.size(),
                             cudaMemcpyHostToDevice));
            break;
        }
        cudaMemcpy3DParms copy = {};
        copy.srcPtr = make_cudaPitchedPtr(bytes.data(), w * r.channels * r.bits / 8, w, h);
        copy.dstArray = resource.res.array.array;
        if (r.levels)
            CHECK(cudaGetMipmappedArrayLevel(&copy.dstArray, resource.res.mipmap.mipmap, level));
        copy.extent = make_cudaExtent(w, h, d);
        copy.kind = cudaMemcpyHostToDevice;
        CHECK(cudaMemcpy3D(&copy));
    }
    return resource;
}

// The results since the last report.
static std::vector<float> results;

template <Fetch fetch> static void take_samples(const Recipe &recipe) {
    seed = 1;
    cudaResourceDesc resource = make_resource(recipe);
    cudaTextureObject_t texture;
    CHECK(cudaCreateTextureObject(&texture, &resource, &recipe.desc, nullptr));
    Point *points;
    float *out;
    CHECK(cudaMallocManaged(&points, recipe.count * sizeof(Point)));
    CHECK(cudaMallocManaged(&out, recipe.count * sizeof(float4)));
    for (int i = 0; i < recipe.count; i++) points[i] = recipe.point(i);
    sample<fetch><<<recipe.count / 64, 64>>>(texture, points, (float4 *)out);
    CHECK(cudaGetLastError());
    CHECK(cudaDeviceSynchronize());
    results.insert(results.end(), out, out + 4 * recipe.count);
    CHECK(cudaFree(points));
    CHECK(cudaFree(out));
    CHECK(cudaDestroyTextureObject(texture));
}

// With a `step`, the results are rounded to multiples of it first.
static void report_bits(const char *label, float step = 0) {
    uint64_t hash = 14695981039346656037ull;
    for (float result : results)
        hash =
            (hash ^ (step ? uint32_t(lrintf(result / step)) : bits_of(result))) * 1099511628211ull;
    printf("%s: %zu values, hash %016llx\n", label, results.size(), (unsigned long long)hash);
    results.clear();
}

// For what is only close to the hardware's result.
static void report_mean(const char *label, int digits = 2) {
    double sums[4] = {};
    for (size_t i = 0; i < results.size(); i++) sums[i % 4] += results[i] / (results.size() / 4);
    printf("%s: means", label);
    for (double sum : sums) printf(" %.*f", digits, sum);
    printf("\n");
    results.clear();
}

static uint32_t own_place(Texel t) {
    int place[] = {t.x, t.y, t.z, t.level};
    return bits_of(place[t.channel] + 1);
}
// Each channel then reads as the weight of one corner.
static uint32_t one_corner(Texel t) { return bits_of((t.x & 1) + 2 * (t.y & 1) == t.channel); }
static uint32_t noise(Texel) { return bits_of(between(-1, 1)); }

static const float odd_values[16] = {NAN,     -NAN,  INFINITY,     -INFINITY,     1e30f, -1e30f,
                                     3e9f,    -3e9f, 1e6f + 0.25f, -1e6f - 0.25f, -0.0f, -1e-40f,
                                     -1e-20f, 1,     0.3f,         70000.3f};

// Points in the texture, and up to `margin` times its size outside it.
static std::function<Point(int)> around(const Recipe &r, double margin) {
    auto along = [=](int size) {
        double extent = r.desc.normalizedCoords ? 1 : std::max(size, 1);
        return between(-margin * extent, extent + margin * extent);
    };
    return [=](int i) {
        Point p = {along(r.width), along(r.height), along(r.depth), between(-2, 7)};
        p.layer = i % 64 == 7 ? 65536 : i % 8 - 2;
        return p;
    };
}

static void weights() {
    Recipe r;
    r.width = r.height = 2;
    r.mode(cudaAddressModeClamp, false, true);
    r.texel = one_corner;
    r.count = 65536;
    r.point = [](int i) { return Point{0.5f + i % 256 / 256.f, 0.5f + i / 256 / 256.f}; };
    take_samples<TEX_2D>(r);
    report_bits("every bilinear weight");

    r.depth = 2;
    r.count = 16384;
    auto fraction = [] { return 0.5f + (random_bits() >> 24) / 256.f; };
    r.point = [=](int) { return Point{fraction(), fraction(), fraction()}; };
    for (int z : {0, 1}) {
        r.texel = [=](Texel t) { return t.z == z ? one_corner(t) : 0; };
        take_samples<TEX_3D>(r);
    }
    report_bits("trilinear weights");
}

// Half of the points are at, or a few ulps from, where the texel or the weight changes.
static void axis(int size, int mode, bool normalized, bool filtered) {
    Recipe r;
    r.width = size;
    r.count = 2048;
    r.mode(mode, normalized, filtered).desc.addressMode[1] = cudaAddressModeClamp;
    r.texel = [](Texel t) {
        return bits_of(t.channel == 0 ? t.x + 1 : t.channel == 1 ? t.x & 1 : t.channel == 2);
    };
    r.point = [=](int i) {
        if (i < 16) return Point{odd_values[i]};
        double place = between(-1.0 * size, 2.0 * size), steps = filtered ? 512 : 1;
        if (i % 2) place = floor(place * steps) / steps;
        float x = normalized ? place / size : place;
        if (i % 4 == 3 && x != 0) x = float_of(bits_of(x) + random_bits() % 17 - 8);
        return Point{x};
    };
    take_samples<TEX_1D>(r);
}

static void geometries(int mode, bool normalized, bool filtered) {
    Recipe r;
    r.mode(mode, normalized, filtered);
    r.count = 512;
    r.texel = own_place;
    const float border[] = {-0.4f, 0.3f - 0.4f, 0.3f * 2 - 0.4f, 0.3f * 3 - 0.4f};
    memcpy(r.desc.borderColor, border, sizeof border);
    r.point = around(r, 1);
    take_samples<TEX_1D>(r);
    r.depth = 3;
    r.flags = cudaArrayLayered;
    take_samples<LAYERED_1D>(r);
    r.height = 5;
    r.point = around(r, 0.6);
    take_samples<LAYERED_2D>(r);
    r.flags = 0;
    take_samples<TEX_3D>(r);
    r.depth = 0;
    take_samples<OFFSET_2D>(r);
    r.flags = cudaArrayTextureGather;
    r.texel = noise;
    take_samples<GATHER_2>(r);
}

static void cubemap(int mode, bool filtered, bool seamless) {
    Recipe r;
    r.width = r.height = 4;
    r.depth = 12;
    r.flags = cudaArrayCubemap | cudaArrayLayered;
    r.mode(mode, true, filtered).desc.seamlessCubemap = seamless;
    r.texel = own_place;
    r.count = 512;
    r.point = [](int i) {
        Point p = {between(-2, 2), between(-2, 2), between(-2, 2)};
        if (i < 125) p = {i % 5 - 2.f, i / 5 % 5 - 2.f, i / 25 - 2.f}; // edges and corners
        p.layer = i % 5 - 1;
        return p;
    };
    take_samples<LAYERED_CUBE>(r);
}

static Recipe mipmap(bool filtered, bool blended, bool limited) {
    Recipe r;
    r.width = 40;
    r.height = 24;
    r.levels = 5;
    r.mode(cudaAddressModeWrap, true, filtered);
    r.desc.mipmapFilterMode = cudaTextureFilterMode(blended);
    r.desc.minMipmapLevelClamp = limited ? 1.2f : 0;
    r.desc.maxMipmapLevelClamp = limited ? 3.3f : 10;
    r.desc.mipmapLevelBias = limited ? 0.7f : 0;
    r.texel = own_place;
    r.count = 512;
    r.point = [place = around(r, 0.2)](int i) {
        Point p = place(i);
        if (i < 128) p.level = i < 16 ? odd_values[i] : floorf(p.level * 4) / 4;
        float scale = ldexpf(1, -int(random_bits() % 6));
        for (int k = 0; k < 3; k++) {
            p.dx[k] = between(-1, 1) * scale * (i % 4 || !k);
            p.dy[k] = between(-1, 1) * scale * (i % 4 > 1);
        }
        return p;
    };
    return r;
}

// `reading` is 0 for the element's type, 1 for a normalised float, and 2 for sRGB.
static void format(cudaChannelFormatKind kind, int bits, int reading, int channels, bool filtered) {
    Recipe r;
    r.width = 13;
    r.height = 9;
    r.kind = kind;
    r.bits = bits;
    r.channels = channels;
    r.mode(cudaAddressModeBorder, false, filtered);
    r.desc.readMode = cudaTextureReadMode(reading > 0);
    r.desc.sRGB = reading == 2;
    const float border[] = {0.3f, -0.7f, 1000.5f, 0.123f};
    memcpy(r.desc.borderColor, border, sizeof border);
    r.texel = [=](Texel t) {
        if (kind != cudaChannelFormatKindFloat) return random_bits();
        return bits == 32 ? noise(t) : (random_bits() & 0x8fff) | 0x3000;
    };
    r.count = 256;
    r.point = around(r, 0.2);
    take_samples<TEX_2D>(r);
    if (filtered) return;
    r.linear_memory = true;
    r.height = 0;
    take_samples<FETCH>(r);
}

static void formats() {
    for (int channels : {1, 2, 4}) {
        for (auto kind : {cudaChannelFormatKindSigned, cudaChannelFormatKindUnsigned}) {
            for (int bits : {8, 16, 32}) format(kind, bits, 0, channels, false);
            for (int bits : {8, 16}) format(kind, bits, 1, channels, false);
            format(kind, 16, 1, channels, true);
        }
        format(cudaChannelFormatKindUnsigned, 8, 1, channels, true);
        format(cudaChannelFormatKindFloat, 16, 0, channels, false);
        if (channels < 4) format(cudaChannelFormatKindFloat, 16, 0, channels, true);
        format(cudaChannelFormatKindFloat, 32, 0, channels, false);
    }
    report_bits("formats and border colours");
    format(cudaChannelFormatKindSigned, 8, 1, 4, true);
    report_mean("filtered signed bytes");
    format(cudaChannelFormatKindUnsigned, 8, 2, 4, true);
    report_mean("sRGB");
}

// The first fetches are compiled for one kind of texture, and the last for every kind.
int main() {
    weights();
    for (int mode = 0; mode < 4; mode++)
        for (int variant = 0; variant < 4; variant++) geometries(mode, variant & 2, variant & 1);
    report_bits("geometries", 1.0f / 1024);

    for (int size : {7, 8, 1000, 4099, 30000})
        for (int mode = 0; mode < (size > 8 ? 2 : 4); mode++)
            for (int variant = mode % 2 ? 0 : 2; variant < 4; variant++)
                axis(size, mode, variant & 2, variant & 1);
    report_bits("coordinates");

    cubemap(cudaAddressModeClamp, true, true);
    report_mean("seamless cubemaps");
    for (bool filtered : {false, true}) cubemap(cudaAddressModeClamp, filtered, false);
    report_bits("cubemaps");

    for (int variant = 7; variant >= 0; variant--)
        take_samples<LEVEL_2D>(mipmap(variant & 1, variant & 2, variant & 4));
    take_samples<QUERY_LEVEL>(mipmap(false, false, false));
    report_bits("levels");
    take_samples<GRAD_2D>(mipmap(true, true, false));
    report_mean("gradients", 1);
    formats();
}
