// What the test programs call, beside the example collector.
#include <sys/mman.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "../examples/gc/stackmap.h"

extern "C" {
void collect(void);

// Collects in a destructor, while the exception is on its way to a managed frame.
void collect_and_throw(long value) {
  struct Collects {
    ~Collects() { collect(); }
  } collects;
  throw value;
}

struct Large {
  long words[33];
};

// Prints whether the frame size leads from this call's return address to its caller's.
void check_frame_size(Large, void *callers_return_address) {
  const Function *function;
  find_record((uintptr_t)__builtin_return_address(0), 0, &function);
  char *stack = (char *)__builtin_dwarf_cfa();
  printf("frame size %s\n", *(void **)(stack + function->frame_size) == callers_return_address ? "right" : "wrong");
}

static _Unwind_Reason_Code print_state(struct _Unwind_Context *frame, void *) {
  const Function *function;
  const Record *record = find_record(_Unwind_GetIP(frame), 0, &function);
  if (!record) return _URC_NO_REASON;
  printf("frame %lx:", record->id);
  for (const Location *l = record->locations + 3; l < record->locations + first_pair(record); l++) {
    unsigned __int128 value = 0;
    if (l->kind == CONSTANT) value = (uint64_t)l->offset;
    if (l->kind == CONSTANT_INDEX) value = (uint64_t)constant_pool()[l->offset];
    if (l->kind == INDIRECT) memcpy(&value, address_of(frame, *l), l->size);
    if (l->kind == DIRECT) printf(" alloca"), value = *(uint64_t *)address_of(frame, *l);
    printf(" %.0lx%lx", (uint64_t)(value >> 64), (uint64_t)value);
  }
  printf("\n");
  return _URC_NO_REASON;
}

// Rebuilds the values of every managed frame, as an interpreter would before taking over.
void __llvm_deoptimize(long reason) {
  printf("deoptimize %ld\n", reason);
  _Unwind_Backtrace(print_state, nullptr);
  exit(0);
}

static void overwrite(uint64_t id, size_t skip, const void *code, size_t size) {
  const Function *function;
  const Record *record = find_record(0, id, &function);
  char *at = (char *)function->address + record->offset - skip;
  mprotect((void *)((uintptr_t)at & -4096), 8192, PROT_READ | PROT_WRITE | PROT_EXEC);
  memcpy(at, code, size);
}

// Writes movabs $target, %r11; call *%r11. A statepoint's record marks the end of its bytes.
void patch_call(uint64_t id, void *target, size_t before_record) {
  unsigned char code[16] = {0x49, 0xbb, 0, 0, 0, 0, 0, 0, 0, 0, 0x41, 0xff, 0xd3, 0x90, 0x90, 0x90};
  memcpy(code + 2, &target, 8);
  overwrite(id, before_record, code, before_record ? before_record : sizeof code);
}

// Writes lea (a,b), result, with the registers that an anyregcc patch point's record names.
void patch_sum(uint64_t id) {
  static const int numbers[] = {0, 2, 1, 3, 6, 7, 5, 4, 8, 9, 10, 11, 12, 13, 14, 15};
  const Function *function;
  const Location *l = find_record(0, id, &function)->locations;
  int result = numbers[l[0].reg], a = numbers[l[1].reg], b = numbers[l[2].reg];
  unsigned char code[16] = {uint8_t(0x48 | result / 8 << 2 | b / 8 << 1 | a / 8), 0x8d, uint8_t(0x44 | result % 8 << 3),
                            uint8_t(b % 8 << 3 | a % 8)};
  memset(code + 5, 0x90, 11);
  overwrite(id, 0, code, sizeof code);
}
}
