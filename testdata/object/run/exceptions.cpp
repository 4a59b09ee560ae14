// Catches, cleanups and filters, in machine code and in text.
#include "check.h"
#include <exception>
#include <stdexcept>

namespace {
struct Local { int code; };
int cleanups;
struct Cleanup { ~Cleanup() { cleanups++; } };
}

OPAQUE static void raise(int kind) {
  switch (kind) {
  case 1: throw 7;
  case 2: throw Local{8};
  case 3: throw std::runtime_error("text");
  case 4: throw 1.5;
  }
}

template <bool inText> OPAQUE int classify(int kind, long kept) {
  if (inText) __asm__("xchg %0, %0" : "+r"(kept));
  try {
    Cleanup outer;
    try {
      Cleanup inner;
      raise(kind);
    } catch (int n) {
      return n + kept;
    } catch (const Local &local) {
      raise(local.code - 7);
    }
  } catch (const std::exception &e) {
    return e.what()[0] + kept;
  } catch (int n) {
    return -n;
  } catch (...) {
    return 99;
  }
  // No call site covers this one.
  if (kept == 0) raise(1);
  return 0;
}

template <bool inText> OPAQUE void filtered(int kind) throw(int, Local) {
  if (inText) __asm__("xchg %0, %0" : "+r"(kind));
  raise(kind);
}

template <bool inText> void check() {
  cleanups = 0;
  CHECK(classify<inText>(0, 100) == 0 && classify<inText>(1, 100) == 107 && classify<inText>(2, 100) == -7);
  CHECK(classify<inText>(3, 100) == 't' + 100 && classify<inText>(4, 100) == 99 && cleanups == 10);
  int caught = 0;
  try { classify<inText>(0, 0); } catch (int n) { caught += n; }
  try { filtered<inText>(1); } catch (int n) { caught += n; }
  try { filtered<inText>(4); } catch (Local local) { caught += local.code; }
  CHECK(caught == 64);
}

void run() {
  std::set_unexpected([] { throw Local{50}; });
  check<false>();
  check<true>();
}
