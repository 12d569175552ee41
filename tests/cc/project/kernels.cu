__managed__ int answer = 6;

__global__ void multiply(int factor) { answer *= factor; }

int compute() {
    multiply<<<1, 1>>>(7);
    cudaDeviceSynchronize();
    return answer;
}
