// The least generator. It has its own coroutine_handle, since that of <coroutine> alone makes 200 lines.
namespace std {
template <class Result, class...> struct coroutine_traits : Result {};
template <class = void> struct coroutine_handle {
  static coroutine_handle from_address(void *) noexcept;
};
} // namespace std

struct Pause {
  bool await_ready() noexcept;
  void await_suspend(std::coroutine_handle<struct Promise>) noexcept;
  void await_resume() noexcept;
};

struct Counter {
  using promise_type = Promise;
};

struct Promise {
  Counter get_return_object();
  Pause initial_suspend();
  Pause final_suspend() noexcept;
  Pause yield_value(int);
  void return_void();
};

Counter count(int first, int step) {
  for (int n = first;; n += step) co_yield n;
}
