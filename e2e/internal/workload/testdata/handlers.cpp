// The coroutines of a small server. HANDLERS says how many copies of the three there are.
#include <coroutine>
#include <utility>

struct Task {
  struct promise_type {
    int value;
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) { value = next; return {}; }
    void return_value(int last) { value = last; }
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

struct Read {
  int socket;
  char *into;
  int size;
  bool await_ready();
  void await_suspend(std::coroutine_handle<>);
  int await_resume();
};

struct Lock {
  explicit Lock(int key);
  ~Lock();
};

int checksum(const char *bytes, int size);
void spawn(Task);

template <int N> Task numbers(int limit) {
  int a = N, b = 1;
  while (a < limit) {
    co_yield a;
    int next = a + b;
    a = b;
    b = next;
  }
  co_return a;
}

template <int N> Task request(int socket) {
  int sum = 0;
  {
    char head[64 + N];
    sum += checksum(head, co_await Read{socket, head, sizeof head});
  }
  {
    char body[1024];
    Lock lock(sum);
    sum += checksum(body, co_await Read{socket, body, sizeof body});
  }
  co_return sum;
}

template <int N> Task stream(int socket, int pieces) {
  char piece[256];
  for (int i = 0; i < pieces; i++) {
    int size = co_await Read{socket, piece, sizeof piece};
    if (size < N) break;
    co_yield checksum(piece, size);
  }
  co_return 0;
}

template <int N> void serve(int socket) {
  spawn(numbers<N>(socket));
  spawn(request<N>(socket));
  spawn(stream<N>(socket, 8));
}

template <int... N> void serveAll(int socket, std::integer_sequence<int, N...>) { (serve<N>(socket), ...); }

void run(int socket) { serveAll(socket, std::make_integer_sequence<int, HANDLERS>{}); }
