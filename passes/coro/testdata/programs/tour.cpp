// A generator, tasks that hand control to each other, scopes, an over-aligned promise and exceptions.
#include "coroutine.h"

struct Loud {
  int id;
  ~Loud() { printf("drop %d\n", id); }
};
struct Samples { double at[5]; };

struct Stream {
  struct promise_type {
    alignas(16) long last;
    Stream get_return_object() { return {handle_of(*this)}; }
    Pause initial_suspend() { return {}; }
    Pause final_suspend() noexcept { return {}; }
    Pause yield_value(long v) { last = v; return {}; }
    void return_void() {}
    void unhandled_exception() { last = -1; }
  };
  std::coroutine_handle<promise_type> h;
  ~Stream() { __builtin_coro_destroy(h.at); }
  bool next() { __builtin_coro_resume(h.at); return !__builtin_coro_done(h.at); }
};

Stream scaled(Samples s, char factor) {
  Loud whole{1};
  for (double x : s.at) {
    char digits[40] = {factor};
    co_yield long(x * digits[0]);
  }
  short table[9] = {7};
  co_yield table[0];
  try { throw 5; } catch (int n) { table[1] = n; }
  co_yield table[1] + factor;
}

struct Task {
  struct promise_type;
  struct Continue {
    bool await_ready() noexcept { return false; }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> h) noexcept { return promise_of(h).waiting; }
    void await_resume() noexcept {}
  };
  struct promise_type {
    int result;
    std::coroutine_handle<> waiting{__builtin_coro_noop()};
    Task get_return_object() { return {handle_of(*this)}; }
    Pause initial_suspend() { return {}; }
    Continue final_suspend() noexcept { return {}; }
    void return_value(int v) { result = v; }
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> h;
  ~Task() { __builtin_coro_destroy(h.at); }
  bool await_ready() { return false; }
  std::coroutine_handle<> await_suspend(std::coroutine_handle<> caller) { promise_of(h).waiting = caller; return h; }
  int await_resume() { return promise_of(h).result; }
};

Task odd(int n) { co_return n & 1; }

// So many transfers overflow the stack unless each is a tail call.
Task count(int n) {
  int total = 0;
  while (n--) total += co_await odd(n);
  co_return total;
}

int main() {
  for (Stream s = scaled({{1.5, 2, 3, 4, 5}}, 3); s.next();) printf("%ld\n", promise_of(s.h).last);
  scaled({}, 1).next();
  Task t = count(300000);
  __builtin_coro_resume(t.h.at);
  printf("%d\n", t.await_resume());
}
