#include <coroutine>

struct Task {
  struct promise_type {
    int result;
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_value(int value) noexcept { result = value; }
    void unhandled_exception() noexcept {}
  };
  std::coroutine_handle<promise_type> handle;

  int finish() {
    while (!handle.done()) handle.resume();
    int result = handle.promise().result;
    handle.destroy();
    return result;
  }
};

Task leaf(int n) {
  volatile int kept[4] = {n};
  co_await std::suspend_always{};
  co_return kept[0];
}

Task sum(int n) {
  Task first = leaf(n);
  co_await std::suspend_always{};
  co_return first.finish() + 4;
}

int main() { return sum(3).finish(); }
