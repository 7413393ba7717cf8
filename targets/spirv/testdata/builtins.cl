// Each family of OpenCL's built-ins, for comparing with LLVM. The results are stored so that all are needed.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

kernel void items(global size_t *out, uint axis) {
  out[0] = get_global_id(0) + get_local_id(1) + get_group_id(2) + get_global_offset(axis);
  out[1] = get_global_size(0) + get_local_size(axis) + get_num_groups(3) + get_enqueued_local_size(1);
  out[2] = get_work_dim() + get_global_linear_id() + get_local_linear_id();
  out[3] = get_sub_group_size() + get_max_sub_group_size() + get_num_sub_groups() + get_sub_group_id() + get_sub_group_local_id();
}

kernel void reals(global float4 *v, global float *f, global double *d, global half *h, global int4 *n, local float4 *l) {
  int4 exponents;
  v[0] = sqrt(v[1]) + native_sin(v[2]) + pow(v[3], v[4]) + mad(v[1], v[2], v[3]) + fract(v[1], l) + frexp(v[2], &exponents);
  v[5] = clamp(v[1], 0.0f, 1.0f) + min(v[1], f[1]) + fmax(v[1], f[1]) + mix(v[1], v[2], f[1]) + step(f[1], v[1]) + smoothstep(f[1], f[2], v[1]);
  v[6] = cross(v[1], v[2]) + normalize(v[1]) + ldexp(v[1], n[1]) + pown(v[1], exponents) + select(v[1], v[2], n[1]) + bitselect(v[1], v[2], v[3]);
  v[7] = shuffle(v[1], as_uint4(n[1])) + shuffle2(v[1], v[2], as_uint4(n[1])) + nan(as_uint4(n[1]));
  f[0] = dot(v[1], v[2]) + dot(f[1], f[2]) + length(v[1]) + distance(v[1], v[2]);
  d[0] = exp(d[1]) + hypot(d[1], d[2]);
  h[0] = fabs(h[1]);
  n[0] = isnan(v[1]) + isless(v[1], v[2]) + signbit(v[1]) + isequal(f[1], f[2]) + isfinite(d[1]) + ilogb(v[1]);
}

kernel void integers(global int *s, global uint *u, global uchar8 *c, global long *l) {
  s[0] = min(s[1], s[2]) + clamp(s[1], s[2], s[3]) + add_sat(s[1], s[2]) + mul24(s[1], s[2]) + mad_hi(s[1], s[2], s[3]) + popcount(s[1]);
  u[0] = max(u[1], u[2]) + abs(s[1]) + abs_diff(u[1], u[2]) + hadd(u[1], u[2]) + clz(u[1]) + rotate(u[1], u[2]) + mul_hi(u[1], u[2]);
  c[0] = sub_sat(c[1], c[2]) + min(c[1], (uchar)9);
  l[0] = upsample(s[1], u[1]);
}

kernel void conversions(global int *s, global uint *u, global float *f, global double *d, global short2 *v) {
  s[0] = convert_int_sat_rte(f[1]) + convert_char_sat(u[1]) + convert_short(s[1]) + convert_short_sat(s[1]);
  u[0] = convert_uint_rtz(d[1]) + convert_uchar_sat(s[1]) + convert_ushort(u[1]);
  f[0] = convert_float_rtp(d[1]) + convert_float(u[1]) + convert_float_rtn(s[1]);
  v[0] = convert_short2(convert_long2(v[1]));
}

kernel void memory(global float *f, constant half *in, global half *out, local float2 *shared, global float2 *all) {
  vstore4(vload4(1, f) + vload_half4(1, in) + vloada_half4(2, in) + vload_half(1, in), 2, f);
  vstore_half(f[1], 1, out);
  vstore_half2_rtz(all[1], 1, out);
  vstorea_half2(all[1], 3, out);
  event_t copied = async_work_group_copy(shared, all, 16, 0);
  wait_group_events(1, &copied);
  generic float *anywhere = f;
  *to_global(anywhere) = 1;
}

kernel void atomics(global int *p, global long *l, local atomic_int *a, global atomic_flag *flag) {
  p[1] = atomic_add(p, 1) + atomic_sub(p, 1) + atomic_or(p, 1) + atomic_cmpxchg(p, 1, 2) + atomic_inc(p) + atom_add(l, 1);
  atomic_init(a, 0);
  int expected = atomic_load(a);
  p[2] = atomic_fetch_add(a, 1) + atomic_fetch_and_explicit(a, 1, memory_order_relaxed, memory_scope_work_group) + atomic_exchange(a, 2);
  p[3] = atomic_compare_exchange_strong(a, &expected, 3) + atomic_flag_test_and_set(flag);
  atomic_store_explicit(a, 1, memory_order_release);
  atomic_flag_clear(flag);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_device);
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
}

kernel void groups(global int *s, global uint *u, global float *f) {
  s[0] = work_group_all(s[1]) + work_group_reduce_add(s[1]) + work_group_scan_inclusive_min(s[1]) + sub_group_broadcast(s[1], 1);
  u[0] = sub_group_scan_exclusive_max(u[1]) + work_group_broadcast(u[1], 1, 2);
  f[0] = work_group_reduce_max(f[1]);
}

kernel void images(read_only image2d_t in, write_only image2d_t out, read_only image3d_t volume, read_only image1d_buffer_t line, sampler_t given, global int *n) {
  const sampler_t fixed = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;
  int2 at = (int2)(n[1], n[2]);
  write_imagef(out, at, read_imagef(in, at) + read_imagef(in, given, at) + read_imagef(volume, fixed, (float4)(0.5f)));
  n[0] = get_image_width(line) + get_image_height(in) + get_image_depth(volume) + get_image_dim(in).x + read_imagei(line, n[1]).x;
}
