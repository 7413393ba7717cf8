#include <coroutine>

struct Generator {
  struct promise_type {
    long current;
    Generator get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(long value) noexcept {
      current = value;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

Generator moving_sums(int count) {
  long window[5] = {};
  for (short i = 0; i < count; i++) {
    window[i % 5] = i * i;
    co_yield window[0] + window[1] + window[2] + window[3] + window[4];
  }
}
