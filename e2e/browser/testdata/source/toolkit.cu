// A whole program as it is written for the toolkit. It is HIP too, with the runtime's other names.
#include <cmath>
#include <stdio.h>
#ifdef __HIP__
#include <hip/hip_runtime.h>
#define RUNTIME(name) hip##name
#define SHUFFLE_DOWN(value, by) __shfl_down(value, by)
#else
#include <cuda_runtime.h>
#define RUNTIME(name) cuda##name
#define SHUFFLE_DOWN(value, by) __shfl_down_sync(0xffffffff, value, by)
#endif

__constant__ float weights[4];

__host__ __device__ __forceinline__ float dot(float4 a, float4 b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

__global__ void __launch_bounds__(256) norms(float *total, unsigned *count, const float4 *__restrict__ in, int n) {
  __shared__ float partial[256];
  float sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    sum += sqrtf(dot(in[i], make_float4(weights[0], weights[1], 1, 1))) + fmaxf(expf(in[i].x), std::fabs(in[i].y));
  for (int by = warpSize / 2; by > 0; by /= 2)
    sum += SHUFFLE_DOWN(sum, by);
  partial[threadIdx.x] = __expf(sum) * rsqrtf(sum);
  __syncthreads();
  if (threadIdx.x == 0) {
    atomicAdd(total, partial[min(n, 255)]);
    atomicAdd(count, __popc(n));
    atomicCAS(count, 0, atomicInc(count, 9));
  }
}

int main() {
  float *total;
  if (RUNTIME(Malloc)(&total, sizeof *total) != RUNTIME(Success))
    printf("no memory\n");
  norms<<<dim3(4, 1), 256>>>(total, nullptr, nullptr, 0);
  return RUNTIME(DeviceSynchronize)();
}
