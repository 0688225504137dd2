#include <stdbool.h>
#include <stddef.h>

/// Makes 256 P-256 keys, each with a signature and a context that is ready to verify it.
bool meter_prepare(void);

/// The floor: so many bare verifications, with those keys in turn. Returns whether all held.
bool meter_verify(size_t count);

/// What malloc has handed out and not got back.
size_t meter_allocated_bytes(void);
