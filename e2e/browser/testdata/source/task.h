#pragma once
#include <coroutine>

// A task that starts when it is awaited, and goes on to its awaiter when it ends.
template <class T> struct Task {
  struct promise_type;
  using Handle = std::coroutine_handle<promise_type>;
  struct promise_type {
    T value;
    std::coroutine_handle<> awaiter = std::noop_coroutine();
    struct Last : std::suspend_always {
      std::coroutine_handle<> await_suspend(Handle self) noexcept { return self.promise().awaiter; }
    };
    Task get_return_object() { return Task{Handle::from_promise(*this)}; }
    std::suspend_always initial_suspend() noexcept { return {}; }
    Last final_suspend() noexcept { return {}; }
    void return_value(T result) { value = result; }
    void unhandled_exception() { throw; }
  };
  Handle handle;
  ~Task() { handle.destroy(); }
  bool await_ready() { return false; }
  Handle await_suspend(std::coroutine_handle<> awaiter) {
    handle.promise().awaiter = awaiter;
    return handle;
  }
  T await_resume() { return handle.promise().value; }
};
