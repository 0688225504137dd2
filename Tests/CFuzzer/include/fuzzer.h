// The parts of libFuzzer and the sanitizers that the Fuzzer program calls. In a build without them, each ends the
// program and says so.

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#pragma clang assume_nonnull begin

typedef int FuzzerCheck(const uint8_t *input, size_t size);
/// Changes `input` in place, and returns its new size.
typedef size_t FuzzerMutation(uint8_t *input, size_t size, size_t capacity, unsigned seed);

/// Runs libFuzzer with its own options. Half of the inputs come from `mutate`, and half from its own mutations.
int fuzzer_run(int count, char *_Nullable *_Nonnull arguments, FuzzerCheck *check, FuzzerMutation *mutate);

size_t fuzzer_live_bytes(void);
/// Whether LeakSanitizer finds memory that nothing points to. It prints what it finds.
bool fuzzer_finds_leak(void);

#pragma clang assume_nonnull end
