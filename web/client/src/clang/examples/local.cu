// `counts` is indexed by a value known only at run
// time, so it is in local memory. `limits` is not.
__global__ void commonest(int *out, const unsigned char *in, int length) {
  int thread = blockIdx.x * blockDim.x + threadIdx.x;
  int counts[16] = {};
  int limits[2] = {thread * length, (thread + 1) * length};
  for (int i = limits[0]; i < limits[1]; i++)
    counts[in[i] >> 4]++;
  int best = 0;
  for (int bin = 1; bin < 16; bin++)
    best = max(best, counts[bin]);
  out[thread] = best;
}
