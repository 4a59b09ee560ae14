// Reads .llvm_stackmaps, version 3, in a program linked with stackmaps.ld.
#include <stddef.h>
#include <stdint.h>
#include <unwind.h>

enum { REGISTER = 1, DIRECT, INDIRECT, CONSTANT, CONSTANT_INDEX };
enum { RSP = 7 };

typedef struct {
  uint8_t kind, reserved;
  uint16_t size, reg, padding;
  int32_t offset;
} Location;

typedef struct {
  uint64_t id;
  uint32_t offset;
  uint16_t flags, count;
  Location locations[];
} Record;

typedef struct {
  uint64_t address, frame_size, records;
} Function;

typedef struct {
  uint32_t version, functions, constants, records;
  Function function[];
} StackMaps;

extern const StackMaps stack_maps;

static inline const int64_t *constant_pool(void) { return (const int64_t *)(stack_maps.function + stack_maps.functions); }

static inline const void *align8(const void *p) { return (const void *)(((uintptr_t)p + 7) & -8); }

// Returns the record at a code address, or with an ID if address is 0, and its function.
static inline const Record *find_record(uintptr_t address, uint64_t id, const Function **function) {
  const Record *record = (const Record *)(constant_pool() + stack_maps.constants);
  for (const Function *f = stack_maps.function; f < stack_maps.function + stack_maps.functions; f++) {
    for (uint64_t i = 0; i < f->records; i++) {
      if (address ? f->address + record->offset == address : record->id == id) return *function = f, record;
      const uint16_t *live_outs = (const uint16_t *)align8(record->locations + record->count);
      record = (const Record *)align8(live_outs + 2 + 2 * live_outs[1]);
    }
  }
  return NULL;
}

// Returns the address that a direct or an indirect location names in a frame.
static inline char *address_of(struct _Unwind_Context *frame, Location l) {
  return (char *)(l.reg == RSP ? _Unwind_GetCFA(frame) : _Unwind_GetGR(frame, l.reg)) + l.offset;
}

// Returns where a statepoint's (base, derived) pairs start: after three constants and the deopt state.
static inline int first_pair(const Record *record) { return 3 + record->locations[2].offset; }
