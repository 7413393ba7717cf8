// As much of <coroutine> as these programs need, so that they compile for any target with no library.
extern "C" int printf(const char *, ...) noexcept;

namespace std {
template <class R, class...> struct coroutine_traits { using promise_type = R::promise_type; };
template <class P = void> struct coroutine_handle {
  void *at;
  static coroutine_handle from_address(void *a) noexcept { return {a}; }
  void *address() const noexcept { return at; }
  operator coroutine_handle<>() const noexcept { return {at}; }
};
} // namespace std

template <class P> std::coroutine_handle<P> handle_of(P &promise) { return {__builtin_coro_promise(&promise, alignof(P), true)}; }
template <class P> P &promise_of(std::coroutine_handle<P> h) { return *(P *)__builtin_coro_promise(h.at, alignof(P), false); }

struct Pause {
  bool await_ready() noexcept { return false; }
  void await_suspend(std::coroutine_handle<>) noexcept {}
  void await_resume() noexcept {}
};
