// Four-point homographies, one per thread, through a long inlined SVD with large local arrays and
// data-dependent loops. A test of compile time and register pressure as much as of results.
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(int status, const char *call) {
    if (status == 0) return;
    printf("%s failed with status %d\n", call, status);
    exit(1);
}
#define CHECK(...) check(int(__VA_ARGS__), #__VA_ARGS__)

// Prints whether an error is within its bound; the error itself is shown only when it is not.
static void verdict(const char *label, double error, double bound) {
    if (error <= bound)
        printf("%s: within %g\n", label, bound);
    else
        printf("%s: ERROR %g exceeds %g\n", label, error, bound);
}

// A maximum that a NaN cannot slip through.
static double worse(double a, double b) { return std::isnan(b) ? INFINITY : std::max(a, b); }

static uint32_t random32() {
    static uint64_t state = 2098;
    state = state * 6364136223846793005ull + 1442695040888963407ull;
    return uint32_t(state >> 32);
}

// Uniform in [-1, 1), exact in float.
static float uniform() { return float(random32() >> 8) / 8388608.0f - 1.0f; }

template <class T> static T *toDevice(const std::vector<T> &v) {
    T *p;
    CHECK(cudaMalloc(&p, v.size() * sizeof(T)));
    CHECK(cudaMemcpy(p, v.data(), v.size() * sizeof(T), cudaMemcpyHostToDevice));
    return p;
}

template <class T> static T *deviceZeros(size_t n) {
    T *p;
    CHECK(cudaMalloc(&p, n * sizeof(T)));
    CHECK(cudaMemset(p, 0, n * sizeof(T)));
    CHECK(cudaDeviceSynchronize());
    return p;
}

template <class T> static std::vector<T> toHost(const T *p, size_t n) {
    std::vector<T> v(n);
    CHECK(cudaGetLastError());
    CHECK(cudaMemcpy(v.data(), p, n * sizeof(T), cudaMemcpyDeviceToHost));
    return v;
}

const int N = 9;

// Singular value decomposition a = u * diag(s) * transpose(v), with s in descending order.
// Pivoted Householder QR first, then one-sided Jacobi rotations on the triangular factor.
// Returns the number of sweeps, or -1 without convergence.
template <class T>
__device__ __forceinline__ int svd(const T (&a)[N][N], T (&u)[N][N], T (&s)[N], T (&v)[N][N],
                                   T eps) {
    T r[N][N], q[N][N], w[N];
    int order[N];

    // Scale into [-1, 1], so that no square overflows.
    T scale = 0;
#pragma unroll
    for (int i = 0; i < N; i++) {
#pragma unroll
        for (int j = 0; j < N; j++) {
            scale = fmax(scale, fabs(a[i][j]));
        }
    }
    if (scale == 0) scale = 1;
#pragma unroll
    for (int i = 0; i < N; i++) {
        order[i] = i;
#pragma unroll
        for (int j = 0; j < N; j++) {
            r[i][j] = a[i][j] / scale;
            q[i][j] = i == j;
        }
    }

    // QR factorization.
    for (int k = 0; k < N - 1; k++) {
        // Bring the longest remaining column to position k.
        int pivot = k;
        T longest = -1;
        for (int j = k; j < N; j++) {
            T length = 0;
            for (int i = k; i < N; i++) {
                length += r[i][j] * r[i][j];
            }
            if (length > longest) {
                longest = length;
                pivot = j;
            }
        }
        if (longest <= eps * eps * eps * eps) break;
        if (pivot != k) {
#pragma unroll
            for (int i = 0; i < N; i++) {
                T held = r[i][k];
                r[i][k] = r[i][pivot];
                r[i][pivot] = held;
            }
            int held = order[k];
            order[k] = order[pivot];
            order[pivot] = held;
        }

        // Build the reflector.
        T alpha = -copysign(sqrt(longest), r[k][k]);
        T norm = 0;
#pragma unroll
        for (int i = 0; i < N; i++) {
            w[i] = i < k ? 0 : r[i][k];
            if (i == k) w[i] -= alpha;
            norm += w[i] * w[i];
        }
        T beta = 2 / norm;

        // Apply it to r from the left and to q from the right.
        for (int j = k; j < N; j++) {
            T dot = 0;
#pragma unroll
            for (int i = 0; i < N; i++) {
                dot += w[i] * r[i][j];
            }
#pragma unroll
            for (int i = 0; i < N; i++) {
                r[i][j] -= beta * dot * w[i];
            }
        }
#pragma unroll
        for (int i = 0; i < N; i++) {
            T dot = 0;
#pragma unroll
            for (int j = 0; j < N; j++) {
                dot += q[i][j] * w[j];
            }
#pragma unroll
            for (int j = 0; j < N; j++) {
                q[i][j] -= beta * dot * w[j];
            }
        }
    }

    // The right vectors start as the column permutation.
#pragma unroll
    for (int i = 0; i < N; i++) {
#pragma unroll
        for (int j = 0; j < N; j++) {
            v[i][j] = order[j] == i;
        }
    }

    // Rotate pairs of columns until all are orthogonal.
    int sweeps = 0;
    for (bool rotated = true; rotated; sweeps++) {
        if (sweeps == 60) return -1;
        rotated = false;
#pragma unroll
        for (int x = 0; x < N - 1; x++) {
#pragma unroll
            for (int y = x + 1; y < N; y++) {
                T xx = 0, yy = 0, xy = 0;
#pragma unroll
                for (int i = 0; i < N; i++) {
                    xx += r[i][x] * r[i][x];
                    yy += r[i][y] * r[i][y];
                    xy += r[i][x] * r[i][y];
                }
                if (fmin(xx, yy) <= eps * eps) continue;
                if (fabs(xy) <= 8 * eps * sqrt(xx * yy)) continue;
                rotated = true;
                T zeta = (yy - xx) / (2 * xy);
                T tangent;
                if (fabs(zeta) > 1 / eps) {
                    tangent = 1 / (2 * zeta);
                } else {
                    tangent = copysign(T(1), zeta) / (fabs(zeta) + sqrt(1 + zeta * zeta));
                }
                T cosine = rsqrt(1 + tangent * tangent);
                T sine = cosine * tangent;
#pragma unroll
                for (int i = 0; i < N; i++) {
                    T left = r[i][x];
                    T right = r[i][y];
                    r[i][x] = cosine * left - sine * right;
                    r[i][y] = sine * left + cosine * right;
                    left = v[i][x];
                    right = v[i][y];
                    v[i][x] = cosine * left - sine * right;
                    v[i][y] = sine * left + cosine * right;
                }
            }
        }
    }

    // Column lengths are the singular values; the left vectors are q times the normalized columns.
#pragma unroll
    for (int j = 0; j < N; j++) {
        T length = 0;
#pragma unroll
        for (int i = 0; i < N; i++) {
            length += r[i][j] * r[i][j];
        }
        length = sqrt(length);
        s[j] = length * scale;
        T inverse = length > eps * eps ? 1 / length : 0;
        for (int i = 0; i < N; i++) {
            T dot = 0;
#pragma unroll
            for (int k = 0; k < N; k++) {
                dot += q[i][k] * r[k][j];
            }
            u[i][j] = dot * inverse;
        }
    }

    // Sort by insertion.
    for (int j = 1; j < N; j++) {
        for (int k = j; k > 0 && s[k] > s[k - 1]; k--) {
            T held = s[k];
            s[k] = s[k - 1];
            s[k - 1] = held;
#pragma unroll
            for (int i = 0; i < N; i++) {
                held = u[i][k];
                u[i][k] = u[i][k - 1];
                u[i][k - 1] = held;
                held = v[i][k];
                v[i][k] = v[i][k - 1];
                v[i][k - 1] = held;
            }
        }
    }

    // Fix the signs: the largest entry of each right vector is positive.
    for (int j = 0; j < N; j++) {
        int largest = 0;
        for (int i = 1; i < N; i++) {
            if (fabs(v[i][j]) > fabs(v[largest][j])) largest = i;
        }
        if (v[largest][j] >= 0) continue;
#pragma unroll
        for (int i = 0; i < N; i++) {
            u[i][j] = -u[i][j];
            v[i][j] = -v[i][j];
        }
    }
    return sweeps;
}

template <class T> struct Solution {
    T h[N], residual;
    int sweeps;
};

// Each problem is four matches (x, y) -> (z, w).
template <class T> __global__ void solve(const T *matches, Solution<T> *out, int count, T eps) {
    int id = blockIdx.x * blockDim.x + threadIdx.x;
    if (id >= count) return;
    T a[N][N] = {}, u[N][N], s[N], v[N][N];
    for (int p = 0; p < 4; p++) {
        const T *m = matches + id * 16 + p * 4;
        T from[3] = {m[0], m[1], 1};
        for (int k = 0; k < 3; k++) {
            a[2 * p][k] = a[2 * p + 1][3 + k] = -from[k];
            a[2 * p][6 + k] = m[2] * from[k];
            a[2 * p + 1][6 + k] = m[3] * from[k];
        }
    }
    Solution<T> result = {};
    result.sweeps = svd(a, u, s, v, eps);
    for (int i = 0; i < N && result.sweeps >= 0; i++) {
        result.h[i] = v[i][N - 1] / v[N - 1][N - 1];
        for (int j = 0; j < N; j++) {
            T rebuilt = 0;
            for (int k = 0; k < N; k++) rebuilt += u[i][k] * s[k] * v[j][k];
            result.residual = fmax(result.residual, fabs(rebuilt - a[i][j]));
        }
    }
    out[id] = result;
}

template <class T> void test(const char *type, T eps, double bound) {
    const int count = 150;
    std::vector<double> truth;
    std::vector<T> matches;
    for (int id = 0; id < count; id++) {
        double h[N] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
        for (int i = 0; i < N - 1; i++) h[i] += uniform() / (i < 6 ? 4.0 : 16.0);
        truth.insert(truth.end(), h, h + N);
        for (int p = 0; p < 4; p++) {
            double x = (p & 1 ? 1 : -1) + uniform() / 4.0, y = (p & 2 ? 1 : -1) + uniform() / 4.0;
            double d = h[6] * x + h[7] * y + 1;
            for (double value :
                 {x, y, (h[0] * x + h[1] * y + h[2]) / d, (h[3] * x + h[4] * y + h[5]) / d})
                matches.push_back(T(value));
        }
    }
    auto *out = deviceZeros<Solution<T>>(count);
    solve<<<3, 64>>>(toDevice(matches), out, count, eps);
    auto r = toHost(out, count);
    double error = 0, residual = 0;
    int converged = 0;
    for (int id = 0; id < count; id++) {
        converged += r[id].sweeps > 0;
        residual = worse(residual, r[id].residual);
        for (int i = 0; i < N; i++) error = worse(error, fabs(r[id].h[i] - truth[id * N + i]));
    }
    printf("%s: %d of %d converged\n", type, converged, count);
    verdict("  homography", error, bound);
    verdict("  reconstruction", residual, bound);
}

int main() {
    test<float>("float", FLT_EPSILON, 1e-4);
    test<double>("double", DBL_EPSILON, 1e-12);
}
