kernel void reverse(global float *out, global const float *in, local float *tile) {
  size_t id = get_local_id(0);
  tile[id] = in[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_group_id(0) * get_local_size(0) + id] = tile[get_local_size(0) - 1 - id] / get_num_groups(0) + get_global_size(1);
}
