// A copying collector for cells of two words. It moves every reachable cell at
// each allocation, and spoils the old space, so a pointer that it misses shows.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "stackmap.h"

typedef struct Cell {
  long value;
  struct Cell *next;
} Cell;

enum { CAPACITY = 1024 };
static Cell spaces[2][CAPACITY], *moved[CAPACITY];
static int space, used;

static Cell *move(Cell *old) {
  size_t index = ((uintptr_t)old - (uintptr_t)spaces[!space]) / sizeof(Cell);
  if (index >= CAPACITY) return old;  // null, or not in the heap
  if (!moved[index]) *(moved[index] = &spaces[space][used++]) = *old;
  return moved[index];
}

static _Unwind_Reason_Code move_roots(struct _Unwind_Context *frame, void *unused) {
  const Function *function;
  const Record *record = find_record(_Unwind_GetIP(frame), 0, &function);
  if (!record) return _URC_NO_REASON;
  const Location *at = record->locations;
  // One base may serve several pairs, so no slot is written until all have been read.
  char *updated[record->count][2];
  for (int i = first_pair(record); i < record->count; i += at[i].kind == DIRECT ? 1 : 2) {
    char **base = at[i].kind == DIRECT || at[i].kind == INDIRECT ? (char **)address_of(frame, at[i]) : NULL;
    // This collector takes an alloca to hold one pointer.
    if (at[i].kind == DIRECT) *base = (char *)move((Cell *)*base);
    for (int lane = 0; at[i].kind == INDIRECT && lane < at[i].size / 8; lane++) {
      char *derived = ((char **)address_of(frame, at[i + 1]))[lane];
      updated[i][lane] = (char *)move((Cell *)base[lane]);
      updated[i + 1][lane] = updated[i][lane] + (derived - base[lane]);
    }
  }
  for (int i = first_pair(record); i < record->count; i++)
    if (at[i].kind == INDIRECT) memcpy(address_of(frame, at[i]), updated[i], at[i].size);
  return _URC_NO_REASON;
}

void collect(void) {
  space = !space;
  used = 0;
  memset(moved, 0, sizeof moved);
  _Unwind_Backtrace(move_roots, NULL);
  for (int i = 0; i < used; i++) spaces[space][i].next = move(spaces[space][i].next);
  memset(spaces[!space], 0xdb, sizeof spaces[0]);
}

Cell *allocate(long value) {
  collect();
  if (used == CAPACITY) abort();
  spaces[space][used] = (Cell){value, NULL};
  return &spaces[space][used++];
}

void print(long value) { printf("%ld\n", value); }
