// A stand-in for NVIDIA's driver, with the prototypes of cuda.h. It knows one kernel,
// "add"(int *numbers, short amount), and checks what the real one checks of its callers.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { OK, INVALID_VALUE, NO_DEVICE = 100, INVALID_CONTEXT = 201, INVALID_PTX = 218, NOT_FOUND = 500, LAUNCH_FAILED = 719 };

// Device addresses are not the host's, so to mix them up is a crash.
static const unsigned long long DEVICE = 1ull << 62;

static int context, module, kernel, allocations, failed;
static _Thread_local void *current;

int cuInit(unsigned flags) {
#ifdef EMPTY
  return NO_DEVICE;
#endif
  return flags ? INVALID_VALUE : OK;
}

int cuDeviceGet(int *device, int ordinal) { *device = 7; return ordinal ? INVALID_VALUE : OK; }
int cuDeviceGetName(char *name, int size, int device) { snprintf(name, size, "Mock %d", device); return OK; }
int cuDevicePrimaryCtxRetain(void **out, int device) { *out = &context; return device == 7 ? OK : INVALID_VALUE; }
int cuCtxSetCurrent(void *c) { current = c; return c == &context ? OK : INVALID_CONTEXT; }

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  *value = attribute == 75 ? 8 : 6;
  return device == 7 && (attribute == 75 || attribute == 76) ? OK : INVALID_VALUE;
}

int cuModuleLoadDataEx(void **out, const void *image, unsigned count, int *options, void **values) {
  if (!current) return INVALID_CONTEXT;
  if (count != 2 || options[0] != 5 || options[1] != 6) return INVALID_VALUE;
  *out = &module;
  if (strstr(image, ".version")) return OK;
  snprintf(values[0], (uintptr_t)values[1], "Missing .version directive");
  return INVALID_PTX;
}

// It also shows up memory that was not freed.
int cuModuleUnload(void *m) { return m == &module && allocations == 0 ? OK : INVALID_VALUE; }

int cuModuleGetFunction(void **out, void *m, const char *name) {
  *out = &kernel;
  return m == &module && strcmp(name, "add") == 0 ? OK : NOT_FOUND;
}

int cuMemAlloc_v2(unsigned long long *out, size_t size) {
  if (!current) return INVALID_CONTEXT;
  allocations++;
  *out = (uintptr_t)malloc(size) + DEVICE;
  return OK;
}

int cuMemFree_v2(unsigned long long p) { allocations--; free((void *)(p - DEVICE)); return OK; }
int cuMemcpyHtoD_v2(unsigned long long to, const void *from, size_t size) { memcpy((void *)(to - DEVICE), from, size); return OK; }
int cuMemcpyDtoH_v2(void *to, unsigned long long from, size_t size) { memcpy(to, (void *)(from - DEVICE), size); return OK; }

int cuLaunchKernel(void *f, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX, unsigned blockY, unsigned blockZ,
                   unsigned shared, void *stream, void **params, void **extra) {
  if (f != &kernel || gridY * gridZ * blockY * blockZ != 1 || shared || stream || extra) return INVALID_VALUE;
  int *numbers = (int *)(*(unsigned long long *)params[0] - DEVICE);
  short amount = *(short *)params[1];
  failed = amount == 0;
  for (unsigned i = 0; i < gridX * blockX; i++) numbers[i] += amount * (i / blockX + 1);
  return OK;
}

// As on a GPU, a kernel's fault is reported only when it is waited for.
int cuCtxSynchronize(void) { return failed ? LAUNCH_FAILED : OK; }
