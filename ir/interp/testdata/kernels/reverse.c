static __attribute__((address_space(3), loader_uninitialized)) int tile[4];

__attribute__((amdgpu_kernel)) void reverse(int *data, int *total) {
  int i = __builtin_amdgcn_workitem_id_x(), size = __builtin_amdgcn_workgroup_size_x();
  int at = __builtin_amdgcn_workgroup_id_x() * size + i;
  tile[i] = data[at];
  __builtin_amdgcn_s_barrier();
  data[at] = tile[size - 1 - i];
  __atomic_fetch_add(total, tile[i], __ATOMIC_RELAXED);
}
