// libcu++: atomics, barriers, pipelines, and its numbers.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#include <cuda/atomic>
#include <cuda/barrier>
#include <cuda/pipeline>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda_fp16.h>

#include <cstdio>

namespace cg = cooperative_groups;

const int threads = 128;
struct Data {
    int in[4 * threads], total, claimed, staged_sum;
    float largest, length, root;
};

__global__ void synchronise(Data *data) {
#pragma nv_diag_suppress static_var_with_dynamic_init
    __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
    __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> stages;
    __shared__ int staged[2][threads];
    auto block = cg::this_thread_block();
    auto warp = cg::tiled_partition<32>(block);
    const int t = threadIdx.x;
    if (t == 0) init(&barrier, threads);
    block.sync();

    cuda::memcpy_async(block, staged[0], data->in, sizeof staged[0], barrier);
    barrier.arrive_and_wait();
    cuda::atomic_ref<int, cuda::thread_scope_device> total(data->total), claimed(data->claimed);
    cg::reduce_update_async(warp, total, staged[0][threads - 1 - t], cg::plus<int>());
    int place = cg::exclusive_scan_update(warp, claimed, 2);
    cuda::atomic_ref<float>(data->largest).fetch_max(float(place));
    block.sync();

    auto pipeline = cuda::make_pipeline(block, &stages);
    int sum = 0;
    for (int part = 0; part < 4; part++) {
        pipeline.producer_acquire();
        cuda::memcpy_async(block, staged[part % 2], data->in + part * threads,
                           cuda::aligned_size_t<4>(sizeof staged[0]), pipeline);
        pipeline.producer_commit();
        pipeline.consumer_wait();
        sum += staged[part % 2][t ^ 77] * (part + 1);
        pipeline.consumer_release();
    }
    atomicAdd(&data->staged_sum, sum);
}

__global__ void numbers(Data *data, float three) {
    cuda::std::complex<float> z(three, 4);
    data->length = abs(z * z) + cuda::std::exp(three - 3) + cuda::std::pow(three, 2.0f);
    data->root = cuda::std::sqrt(__half(three * 3)) + cuda::std::numeric_limits<__half>::epsilon();
}

int main() {
    Data *data;
    if (cudaMallocManaged(&data, sizeof *data)) return 1;
    *data = {};
    for (int i = 0; i < 4 * threads; i++) data->in[i] = i * i % 101;
    synchronise<<<1, threads>>>(data);
    numbers<<<1, 1>>>(data, 3);
    printf("%s\n", cudaGetErrorName(cudaDeviceSynchronize()));
    printf("total %d, claimed %d, largest %g, staged %d\n", data->total, data->claimed,
           data->largest, data->staged_sum);
    printf("length %.3f, root %.3f\n", data->length, data->root);
}
