// One caller keeps the generator's frame on its
// stack. Why does the other allocate it?
#include <coroutine>

struct Numbers {
  struct promise_type {
    int current;
    Numbers get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int value) noexcept {
      current = value;
      return {};
    }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;

  int next() {
    handle.resume();
    return handle.promise().current;
  }
};

Numbers squares() {
  for (int i = 1;; i++)
    co_yield i * i;
}

int sum_of_two() {
  Numbers numbers = squares();
  int sum = numbers.next() + numbers.next();
  numbers.handle.destroy();
  return sum;
}

void resume_later(void *frame);

int first_only() {
  Numbers numbers = squares();
  int first = numbers.next();
  resume_later(numbers.handle.address());
  return first;
}
