// Why is this frame so large? Click `request` in
// it, and take the advice.
#include <coroutine>

struct Task {
  struct promise_type {
    Task get_return_object() { return {}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
};

struct Readable {
  int socket;
  bool await_ready() { return false; }
  void await_suspend(std::coroutine_handle<>);
  void await_resume() {}
};

int receive(int socket, char *into, int most);
int body_length(const char *request);
void store(const char *data, int count);

Task serve(int socket) {
  char request[2048];
  receive(socket, request, sizeof request);
  int left = body_length(request);
  while (left > 0) {
    char piece[256];
    co_await Readable{socket};
    int count = receive(socket, piece, sizeof piece);
    store(piece, count);
    left -= count;
  }
}
