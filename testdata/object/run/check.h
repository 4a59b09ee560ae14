#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition) ((condition) ? (void)0 : (printf("%s:%d: %s\n", __FILE__, __LINE__, #condition), exit(1)))
#define OPAQUE __attribute__((noinline))

// Each program defines this, and main prints "ok" if it returns.
#ifdef __cplusplus
extern "C"
#endif
void run(void);
