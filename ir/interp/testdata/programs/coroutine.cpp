extern "C" int printf(const char *, ...);

namespace std {
template <class Result, class...> struct coroutine_traits : Result {};
template <class Promise = void> struct coroutine_handle {
  void *frame;
  static coroutine_handle from_address(void *frame) noexcept { return {frame}; }
  void *address() const noexcept { return frame; }
};
} // namespace std

// Hands control to another coroutine, without a call that waits for it.
struct transfer {
  void *to;
  bool await_ready() noexcept { return false; }
  template <class Handle> std::coroutine_handle<> await_suspend(Handle) noexcept { return {to}; }
  void await_resume() noexcept {}
};

struct player {
  void *frame;
  struct promise_type {
    player get_return_object() { return {__builtin_coro_promise(this, alignof(promise_type), true)}; }
    transfer initial_suspend() { return {__builtin_coro_noop()}; }
    transfer final_suspend() noexcept { return {__builtin_coro_noop()}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

player play(player &other, int &ball, int step) {
  while (ball < 5000) {
    ball += step;
    co_await transfer{other.frame};
  }
}

struct shape {
  virtual int sides() const { return 0; }
  virtual ~shape() { printf("gone\n"); }
};
struct square : shape {
  int sides() const override { return 4; }
};

int main() {
  int ball = 0;
  player ping, pong;
  ping = play(pong, ball, 1), pong = play(ping, ball, 2);
  __builtin_coro_resume(ping.frame);
  __builtin_coro_destroy(ping.frame), __builtin_coro_destroy(pong.frame);

  static square kept;
  shape *made = new square;
  printf("%d %d\n", ball, made->sides() + kept.sides());
  delete made;
}
