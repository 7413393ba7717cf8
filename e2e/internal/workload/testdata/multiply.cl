// A tiled product of matrices, with a private array for each work item's sums.
#if defined(__AMDGCN__)
#define LOCAL_ID __builtin_amdgcn_workitem_id_x()
#define GROUP_ID __builtin_amdgcn_workgroup_id_x()
#define WAIT() __builtin_amdgcn_s_barrier()
#elif defined(__NVPTX__)
#define LOCAL_ID __nvvm_read_ptx_sreg_tid_x()
#define GROUP_ID __nvvm_read_ptx_sreg_ctaid_x()
#define WAIT() __syncthreads()
#else
#define LOCAL_ID get_local_id(0)
#define GROUP_ID get_group_id(0)
#define WAIT() barrier(CLK_LOCAL_MEM_FENCE)
#endif

#define TILE 8

__kernel void multiply(__global const float *a, __global const float *b, __global float *c, int size, int columns) {
  __local float tile[TILE][TILE];
  float sums[TILE] = {0};
  int lane = LOCAL_ID, row = GROUP_ID * TILE + lane;
  for (int start = 0; start < size; start += TILE) {
    for (int j = 0; j < TILE; j++) tile[lane][j] = b[(start + lane) * size + j];
    WAIT();
    for (int j = 0; j < columns; j++)
      for (int k = 0; k < TILE; k++) sums[j] += a[row * size + start + k] * tile[k][j];
    WAIT();
  }
  for (int j = 0; j < columns; j++) c[row * size + j] = sums[j];
}
