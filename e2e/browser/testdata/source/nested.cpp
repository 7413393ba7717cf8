#include "task.h"

struct Lock {
  Lock();
  ~Lock();
  char state[40];
};
void read(void *into, int bytes);

template <class T> Task<T> load() {
  T parts[6];
  read(parts, sizeof parts);
  co_await std::suspend_always{};
  co_return parts[0] + parts[5];
}

Task<long> total(int count) {
  Lock lock;
  long sum = 0;
  for (int i = 0; i < count; i++)
    sum += co_await load<short>() + co_await load<double>();
  co_return sum;
}

void start() {
  auto twice = [](int count) -> Task<long> { co_return 2 * co_await total(count); };
  twice(3).handle.resume();
}
