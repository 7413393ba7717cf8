extern "C" __attribute__((global)) void reverse(int *data, int *total) {
  __attribute__((shared)) int tile[4];
  int i = __nvvm_read_ptx_sreg_tid_x(), size = __nvvm_read_ptx_sreg_ntid_x();
  int at = __nvvm_read_ptx_sreg_ctaid_x() * size + i;
  tile[i] = data[at];
  __syncthreads();
  data[at] = tile[size - 1 - i];
  __nvvm_atom_add_gen_i(total, tile[i]);
}
