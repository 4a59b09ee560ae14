// Landing pads, or funclets on Windows, with COMDATs and a virtual table.
struct Guard {
  virtual ~Guard() { release(this); }
  static void release(Guard *);
};

void work(int);

int attempt(int n) {
  try {
    Guard guard;
    work(n);
  } catch (int code) {
    return code;
  } catch (...) {
    throw;
  }
  return 0;
}
