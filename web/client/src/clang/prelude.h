// What GPU kernels expect of a toolkit's headers and libraries, for a clang that has no toolkit.
// Whatever is one instruction on the GPU is defined here; the rest is a call of the toolkit's library.
#pragma once
#pragma clang system_header

#ifdef __OPENCL_C_VERSION__

#define PASSLENS_FUNCTION static inline __attribute__((overloadable, always_inline, nodebug))
#define PASSLENS_BY_AXIS(name, builtin, beyond)                                                                       \
  PASSLENS_FUNCTION size_t name(uint axis) {                                                                          \
    return axis == 0 ? (uint)builtin##x() : axis == 1 ? (uint)builtin##y() : axis == 2 ? (uint)builtin##z() : beyond; \
  }

#if defined(__AMDGCN__)
PASSLENS_BY_AXIS(get_local_id, __builtin_amdgcn_workitem_id_, 0)
PASSLENS_BY_AXIS(get_group_id, __builtin_amdgcn_workgroup_id_, 0)
PASSLENS_BY_AXIS(get_local_size, __builtin_amdgcn_workgroup_size_, 1)
PASSLENS_BY_AXIS(get_global_size, __builtin_amdgcn_grid_size_, 1)
PASSLENS_FUNCTION size_t get_num_groups(uint axis) {
  return ((uint)get_global_size(axis) + (uint)get_local_size(axis) - 1) / (uint)get_local_size(axis);
}
PASSLENS_FUNCTION void barrier(cl_mem_fence_flags fences) {
  if (fences) __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  if (fences) __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
#elif defined(__NVPTX__)
PASSLENS_BY_AXIS(get_local_id, __nvvm_read_ptx_sreg_tid_, 0)
PASSLENS_BY_AXIS(get_group_id, __nvvm_read_ptx_sreg_ctaid_, 0)
PASSLENS_BY_AXIS(get_local_size, __nvvm_read_ptx_sreg_ntid_, 1)
PASSLENS_BY_AXIS(get_num_groups, __nvvm_read_ptx_sreg_nctaid_, 1)
PASSLENS_FUNCTION size_t get_global_size(uint axis) { return get_num_groups(axis) * get_local_size(axis); }
PASSLENS_FUNCTION void barrier(cl_mem_fence_flags) { __syncthreads(); }
#endif

#if defined(__AMDGCN__) || defined(__NVPTX__)
// The launch is taken to have no global offset.
PASSLENS_FUNCTION size_t get_global_id(uint axis) {
  return get_group_id(axis) * get_local_size(axis) + get_local_id(axis);
}
#endif

#else // CUDA and HIP

#define __CUDA_BUILTIN_VARS_H // clang's own threadIdx would clash with the one below.
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#ifdef __HIP__
#define __managed__ __attribute__((managed))
#define __launch_bounds__(threads, ...) __attribute__((amdgpu_flat_work_group_size(1, threads)))
#else
#define __managed__ __device__
#define __grid_constant__ __attribute__((grid_constant))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#endif

// With no debug info of their own, these count as part of the line that calls them.
#define PASSLENS_FUNCTION static inline __device__ __attribute__((always_inline, nodebug))
#define PASSLENS_ANYWHERE inline __host__ __device__ __attribute__((always_inline, nodebug))

typedef __SIZE_TYPE__ size_t;

#define PASSLENS_VECTORS(name, T)                                                           \
  struct name##1 { T x; };                                                                  \
  struct __align__(2 * sizeof(T)) name##2 { T x, y; };                                      \
  struct name##3 { T x, y, z; };                                                            \
  struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };           \
  PASSLENS_ANYWHERE name##1 make_##name##1(T x) { return {x}; }                             \
  PASSLENS_ANYWHERE name##2 make_##name##2(T x, T y) { return {x, y}; }                     \
  PASSLENS_ANYWHERE name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }             \
  PASSLENS_ANYWHERE name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
PASSLENS_VECTORS(char, signed char)
PASSLENS_VECTORS(uchar, unsigned char)
PASSLENS_VECTORS(short, short)
PASSLENS_VECTORS(ushort, unsigned short)
PASSLENS_VECTORS(int, int)
PASSLENS_VECTORS(uint, unsigned)
PASSLENS_VECTORS(long, long)
PASSLENS_VECTORS(ulong, unsigned long)
PASSLENS_VECTORS(longlong, long long)
PASSLENS_VECTORS(ulonglong, unsigned long long)
PASSLENS_VECTORS(float, float)
PASSLENS_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  PASSLENS_ANYWHERE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
  PASSLENS_ANYWHERE constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
};

// Threads, barriers and warps.

#define PASSLENS_AXES(name, expression)                                            \
  struct __passlens_##name {                                                       \
    PASSLENS_FUNCTION unsigned get_x() { return expression(x); }                   \
    PASSLENS_FUNCTION unsigned get_y() { return expression(y); }                   \
    PASSLENS_FUNCTION unsigned get_z() { return expression(z); }                   \
    __declspec(property(get = get_x)) unsigned x;                                  \
    __declspec(property(get = get_y)) unsigned y;                                  \
    __declspec(property(get = get_z)) unsigned z;                                  \
    __device__ operator dim3() const { return {get_x(), get_y(), get_z()}; }       \
    __device__ operator uint3() const { return {get_x(), get_y(), get_z()}; }      \
  };                                                                               \
  extern const __device__ __attribute__((weak)) __passlens_##name name;

#ifdef __HIP__
#define PASSLENS_THREAD(axis) __builtin_amdgcn_workitem_id_##axis()
#define PASSLENS_BLOCK(axis) __builtin_amdgcn_workgroup_id_##axis()
#define PASSLENS_THREADS(axis) __builtin_amdgcn_workgroup_size_##axis()
#define PASSLENS_BLOCKS(axis) __builtin_amdgcn_grid_size_##axis() / PASSLENS_THREADS(axis)
#define PASSLENS_LIBRARY(name, cuda, hip) __ocml_##name##hip
#define PASSLENS_RUNTIME(name) hip##name
#define hipThreadIdx_x threadIdx.x
#define hipBlockIdx_x blockIdx.x
#define hipBlockDim_x blockDim.x
#define hipGridDim_x gridDim.x
#define hipLaunchKernelGGL(kernel, blocks, threads, shared, stream, ...) \
  kernel<<<blocks, threads, shared, stream>>>(__VA_ARGS__)

#if defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__)
constexpr int warpSize = 32;
#else
constexpr int warpSize = 64;
#endif
PASSLENS_FUNCTION void __syncthreads() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
PASSLENS_FUNCTION void __threadfence_block() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup"); }
PASSLENS_FUNCTION void __threadfence() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "agent"); }
PASSLENS_FUNCTION void __threadfence_system() { __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, ""); }
PASSLENS_FUNCTION int __lane_id() { return __builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0)); }
PASSLENS_FUNCTION unsigned long long __ballot(int holds) { return __builtin_amdgcn_ballot_w64(holds); }
PASSLENS_FUNCTION int __any(int holds) { return __ballot(holds) != 0; }
PASSLENS_FUNCTION int __all(int holds) { return __ballot(!holds) == 0; }

#define PASSLENS_SHUFFLE(name, lane)                                                  \
  template <class T> PASSLENS_FUNCTION T name(T value, int by, int width = warpSize) { \
    int self = __lane_id(), within = self & (width - 1), words[(sizeof(T) + 3) / 4];  \
    __builtin_memcpy(words, &value, sizeof(T));                                       \
    for (int &word : words) word = __builtin_amdgcn_ds_bpermute((lane) << 2, word);   \
    __builtin_memcpy(&value, words, sizeof(T));                                       \
    return value;                                                                     \
  }
PASSLENS_SHUFFLE(__shfl, self - within + (by & (width - 1)))
PASSLENS_SHUFFLE(__shfl_up, within < by ? self : self - by)
PASSLENS_SHUFFLE(__shfl_down, within + by >= width ? self : self + by)
PASSLENS_SHUFFLE(__shfl_xor, (self ^ by) >= self - within + width ? self : self ^ by)
#define PASSLENS_EXP2(x) __builtin_amdgcn_exp2f(x)
#define PASSLENS_LOG2(x) __builtin_amdgcn_logf(x)
PASSLENS_FUNCTION float rsqrtf(float x) { return __builtin_amdgcn_rsqf(x); }
PASSLENS_FUNCTION float __sinf(float x) { return __builtin_amdgcn_sinf(x * 0.15915494f); }
PASSLENS_FUNCTION float __cosf(float x) { return __builtin_amdgcn_cosf(x * 0.15915494f); }
PASSLENS_FUNCTION float __fdividef(float x, float y) { return x * __builtin_amdgcn_rcpf(y); }

#else
#define PASSLENS_THREAD(axis) __nvvm_read_ptx_sreg_tid_##axis()
#define PASSLENS_BLOCK(axis) __nvvm_read_ptx_sreg_ctaid_##axis()
#define PASSLENS_THREADS(axis) __nvvm_read_ptx_sreg_ntid_##axis()
#define PASSLENS_BLOCKS(axis) __nvvm_read_ptx_sreg_nctaid_##axis()
#define PASSLENS_LIBRARY(name, cuda, hip) __nv_##name##cuda
#define PASSLENS_RUNTIME(name) cuda##name

constexpr int warpSize = 32;
PASSLENS_FUNCTION void __threadfence_block() { __nvvm_membar_cta(); }
PASSLENS_FUNCTION void __threadfence() { __nvvm_membar_gl(); }
PASSLENS_FUNCTION void __threadfence_system() { __nvvm_membar_sys(); }
PASSLENS_FUNCTION void __syncwarp(unsigned lanes = -1) { __nvvm_bar_warp_sync(lanes); }
PASSLENS_FUNCTION unsigned __activemask() { return __nvvm_activemask(); }
PASSLENS_FUNCTION unsigned __ballot_sync(unsigned lanes, int holds) { return __nvvm_vote_ballot_sync(lanes, holds); }
PASSLENS_FUNCTION int __any_sync(unsigned lanes, int holds) { return __nvvm_vote_any_sync(lanes, holds); }
PASSLENS_FUNCTION int __all_sync(unsigned lanes, int holds) { return __nvvm_vote_all_sync(lanes, holds); }

#define PASSLENS_SHUFFLE(name, mode, clamp)                                                                     \
  template <class T> PASSLENS_FUNCTION T name(unsigned lanes, T value, int by, int width = warpSize) {          \
    int words[(sizeof(T) + 3) / 4];                                                                             \
    __builtin_memcpy(words, &value, sizeof(T));                                                                 \
    for (int &word : words) word = __nvvm_shfl_sync_##mode##_i32(lanes, word, by, (warpSize - width) << 8 | clamp); \
    __builtin_memcpy(&value, words, sizeof(T));                                                                 \
    return value;                                                                                               \
  }
PASSLENS_SHUFFLE(__shfl_sync, idx, 31)
PASSLENS_SHUFFLE(__shfl_up_sync, up, 0)
PASSLENS_SHUFFLE(__shfl_down_sync, down, 31)
PASSLENS_SHUFFLE(__shfl_xor_sync, bfly, 31)
#define PASSLENS_EXP2(x) __nvvm_ex2_approx_f(x)
#define PASSLENS_LOG2(x) __nvvm_lg2_approx_f(x)
PASSLENS_FUNCTION float rsqrtf(float x) { return __nvvm_rsqrt_approx_f(x); }
PASSLENS_FUNCTION float __sinf(float x) { return __nvvm_sin_approx_f(x); }
PASSLENS_FUNCTION float __cosf(float x) { return __nvvm_cos_approx_f(x); }
PASSLENS_FUNCTION float __fdividef(float x, float y) { return __nvvm_div_approx_f(x, y); }
#endif

PASSLENS_AXES(threadIdx, PASSLENS_THREAD)
PASSLENS_AXES(blockIdx, PASSLENS_BLOCK)
PASSLENS_AXES(blockDim, PASSLENS_THREADS)
PASSLENS_AXES(gridDim, PASSLENS_BLOCKS)

// Atomics. The second argument converts to the type that the first points to.

#define PASSLENS_ATOMIC(name, operation)                                         \
  template <class T> PASSLENS_FUNCTION T name(T *at, decltype(+T()) value) {     \
    return __scoped_atomic_##operation(at, value, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE); \
  }
PASSLENS_ATOMIC(atomicAdd, fetch_add)
PASSLENS_ATOMIC(atomicSub, fetch_sub)
PASSLENS_ATOMIC(atomicMin, fetch_min)
PASSLENS_ATOMIC(atomicMax, fetch_max)
PASSLENS_ATOMIC(atomicAnd, fetch_and)
PASSLENS_ATOMIC(atomicOr, fetch_or)
PASSLENS_ATOMIC(atomicXor, fetch_xor)
PASSLENS_ATOMIC(atomicInc, fetch_uinc)
PASSLENS_ATOMIC(atomicDec, fetch_udec)
template <class T> PASSLENS_FUNCTION T atomicExch(T *at, decltype(T()) value) {
  T old;
  __scoped_atomic_exchange(at, &value, &old, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  return old;
}
template <class T> PASSLENS_FUNCTION T atomicCAS(T *at, decltype(T()) expected, decltype(T()) value) {
  __scoped_atomic_compare_exchange_n(at, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  return expected;
}

// Integers and bits.

template <class T> PASSLENS_FUNCTION T __ldg(const T *at) { return *at; }
#define PASSLENS_ORDERED(A, B, T)                                         \
  PASSLENS_ANYWHERE T min(A a, B b) { return (T)b < (T)a ? (T)b : (T)a; } \
  PASSLENS_ANYWHERE T max(A a, B b) { return (T)a < (T)b ? (T)b : (T)a; }
#define PASSLENS_INTEGERS(T)                          \
  PASSLENS_ORDERED(T, T, T)                           \
  PASSLENS_ORDERED(unsigned T, unsigned T, unsigned T) \
  PASSLENS_ORDERED(T, unsigned T, unsigned T)         \
  PASSLENS_ORDERED(unsigned T, T, unsigned T)
PASSLENS_INTEGERS(int)
PASSLENS_INTEGERS(long)
PASSLENS_INTEGERS(long long)
PASSLENS_ANYWHERE float min(float a, float b) { return __builtin_fminf(a, b); }
PASSLENS_ANYWHERE float max(float a, float b) { return __builtin_fmaxf(a, b); }
PASSLENS_ANYWHERE double min(double a, double b) { return __builtin_fmin(a, b); }
PASSLENS_ANYWHERE double max(double a, double b) { return __builtin_fmax(a, b); }
PASSLENS_FUNCTION int abs(int x) { return __builtin_abs(x); }
PASSLENS_FUNCTION long long llabs(long long x) { return __builtin_llabs(x); }
PASSLENS_FUNCTION int __popc(unsigned x) { return __builtin_popcount(x); }
PASSLENS_FUNCTION int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
PASSLENS_FUNCTION int __clz(int x) { return __builtin_clzg((unsigned)x, 32); }
PASSLENS_FUNCTION int __ffs(int x) { return __builtin_ffs(x); }
PASSLENS_FUNCTION unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
PASSLENS_FUNCTION unsigned __umulhi(unsigned a, unsigned b) { return (unsigned long long)a * b >> 32; }
#define PASSLENS_CAST(name, From, To) PASSLENS_FUNCTION To name(From x) { return __builtin_bit_cast(To, x); }
PASSLENS_CAST(__float_as_int, float, int)
PASSLENS_CAST(__float_as_uint, float, unsigned)
PASSLENS_CAST(__int_as_float, int, float)
PASSLENS_CAST(__uint_as_float, unsigned, float)
PASSLENS_CAST(__double_as_longlong, double, long long)
PASSLENS_CAST(__longlong_as_double, long long, double)

// Mathematics.

#define PASSLENS_ONE(T) (T a)
#define PASSLENS_TWO(T) (T a, T b)
#define PASSLENS_THREE(T) (T a, T b, T c)
#define PASSLENS_OVERLOADS(name, parameters, single, twice)        \
  PASSLENS_FUNCTION float name##f parameters(float) { return single; } \
  PASSLENS_FUNCTION float name parameters(float) { return single; }    \
  PASSLENS_FUNCTION double name parameters(double) { return twice; }
#define PASSLENS_BUILT_IN(name, parameters, ...) \
  PASSLENS_OVERLOADS(name, parameters, __builtin_##name##f(__VA_ARGS__), __builtin_##name(__VA_ARGS__))
#define PASSLENS_CALLED(name, parameters, ...)                                                        \
  extern "C" __device__ __attribute__((const)) float PASSLENS_LIBRARY(name, f, _f32) parameters(float); \
  extern "C" __device__ __attribute__((const)) double PASSLENS_LIBRARY(name, , _f64) parameters(double); \
  PASSLENS_OVERLOADS(name, parameters, PASSLENS_LIBRARY(name, f, _f32)(__VA_ARGS__), PASSLENS_LIBRARY(name, , _f64)(__VA_ARGS__))
PASSLENS_BUILT_IN(sqrt, PASSLENS_ONE, a)
PASSLENS_BUILT_IN(fabs, PASSLENS_ONE, a)
PASSLENS_BUILT_IN(floor, PASSLENS_ONE, a)
PASSLENS_BUILT_IN(ceil, PASSLENS_ONE, a)
PASSLENS_BUILT_IN(trunc, PASSLENS_ONE, a)
PASSLENS_BUILT_IN(rint, PASSLENS_ONE, a)
PASSLENS_BUILT_IN(round, PASSLENS_ONE, a)
PASSLENS_BUILT_IN(fmin, PASSLENS_TWO, a, b)
PASSLENS_BUILT_IN(fmax, PASSLENS_TWO, a, b)
PASSLENS_BUILT_IN(copysign, PASSLENS_TWO, a, b)
PASSLENS_BUILT_IN(fma, PASSLENS_THREE, a, b, c)
PASSLENS_CALLED(exp, PASSLENS_ONE, a)
PASSLENS_CALLED(exp2, PASSLENS_ONE, a)
PASSLENS_CALLED(expm1, PASSLENS_ONE, a)
PASSLENS_CALLED(log, PASSLENS_ONE, a)
PASSLENS_CALLED(log2, PASSLENS_ONE, a)
PASSLENS_CALLED(log10, PASSLENS_ONE, a)
PASSLENS_CALLED(log1p, PASSLENS_ONE, a)
PASSLENS_CALLED(sin, PASSLENS_ONE, a)
PASSLENS_CALLED(cos, PASSLENS_ONE, a)
PASSLENS_CALLED(tan, PASSLENS_ONE, a)
PASSLENS_CALLED(asin, PASSLENS_ONE, a)
PASSLENS_CALLED(acos, PASSLENS_ONE, a)
PASSLENS_CALLED(atan, PASSLENS_ONE, a)
PASSLENS_CALLED(sinh, PASSLENS_ONE, a)
PASSLENS_CALLED(cosh, PASSLENS_ONE, a)
PASSLENS_CALLED(tanh, PASSLENS_ONE, a)
PASSLENS_CALLED(erf, PASSLENS_ONE, a)
PASSLENS_CALLED(cbrt, PASSLENS_ONE, a)
PASSLENS_CALLED(pow, PASSLENS_TWO, a, b)
PASSLENS_CALLED(atan2, PASSLENS_TWO, a, b)
PASSLENS_CALLED(hypot, PASSLENS_TWO, a, b)
PASSLENS_CALLED(fmod, PASSLENS_TWO, a, b)
PASSLENS_FUNCTION float abs(float x) { return fabs(x); }
PASSLENS_FUNCTION double abs(double x) { return fabs(x); }
PASSLENS_FUNCTION double rsqrt(double x) { return 1 / sqrt(x); }
PASSLENS_FUNCTION float __expf(float x) { return PASSLENS_EXP2(x * 1.442695f); }
PASSLENS_FUNCTION float __logf(float x) { return PASSLENS_LOG2(x) * 0.6931472f; }
PASSLENS_FUNCTION float __powf(float x, float y) { return PASSLENS_EXP2(y * PASSLENS_LOG2(x)); }
PASSLENS_FUNCTION float __saturatef(float x) { return fminf(fmaxf(x, 0), 1); }

// The C library on the device.

extern "C" {
__device__ int printf(const char *, ...);
__device__ void *malloc(size_t);
__device__ void free(void *);
}
PASSLENS_FUNCTION void *memcpy(void *to, const void *from, size_t bytes) { return __builtin_memcpy(to, from, bytes); }
PASSLENS_FUNCTION void *memset(void *to, int byte, size_t bytes) { return __builtin_memset(to, byte, bytes); }
PASSLENS_FUNCTION void __trap() { __builtin_trap(); }
PASSLENS_FUNCTION void __assert_fail(const char *, const char *, unsigned, const char *) { __builtin_trap(); }

// The host's side is read and never compiled, so declarations are enough.

enum PASSLENS_RUNTIME(Error_t) { PASSLENS_RUNTIME(Success) };
enum PASSLENS_RUNTIME(MemcpyKind) {
  PASSLENS_RUNTIME(MemcpyHostToHost),
  PASSLENS_RUNTIME(MemcpyHostToDevice),
  PASSLENS_RUNTIME(MemcpyDeviceToHost),
  PASSLENS_RUNTIME(MemcpyDeviceToDevice),
  PASSLENS_RUNTIME(MemcpyDefault),
};
typedef struct __passlens_stream *PASSLENS_RUNTIME(Stream_t);
typedef struct __passlens_event *PASSLENS_RUNTIME(Event_t);
const char *PASSLENS_RUNTIME(GetErrorString)(PASSLENS_RUNTIME(Error_t));
extern "C" int cudaConfigureCall(dim3, dim3, size_t = 0, void * = 0);
extern "C" int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
extern "C" int __hipPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
#define PASSLENS_HOST(name) template <class... Arguments> PASSLENS_RUNTIME(Error_t) PASSLENS_RUNTIME(name)(Arguments &&...);
PASSLENS_HOST(Malloc)
PASSLENS_HOST(MallocHost)
PASSLENS_HOST(MallocManaged)
PASSLENS_HOST(Free)
PASSLENS_HOST(FreeHost)
PASSLENS_HOST(Memcpy)
PASSLENS_HOST(MemcpyAsync)
PASSLENS_HOST(MemcpyToSymbol)
PASSLENS_HOST(MemcpyFromSymbol)
PASSLENS_HOST(Memset)
PASSLENS_HOST(GetLastError)
PASSLENS_HOST(PeekAtLastError)
PASSLENS_HOST(SetDevice)
PASSLENS_HOST(GetDevice)
PASSLENS_HOST(GetDeviceCount)
PASSLENS_HOST(DeviceSynchronize)
PASSLENS_HOST(DeviceReset)
PASSLENS_HOST(StreamCreate)
PASSLENS_HOST(StreamSynchronize)
PASSLENS_HOST(StreamDestroy)
PASSLENS_HOST(EventCreate)
PASSLENS_HOST(EventRecord)
PASSLENS_HOST(EventSynchronize)
PASSLENS_HOST(EventElapsedTime)
PASSLENS_HOST(EventDestroy)

#endif
