kernel void reverse(global int *data, global int *total) {
  local int tile[4];
  size_t i = get_local_id(0), at = get_global_id(0);
  tile[i] = data[at];
  barrier(CLK_LOCAL_MEM_FENCE);
  data[at] = max(tile[get_local_size(0) - 1 - i], 0);
  atomic_add(total, tile[i]);
}
