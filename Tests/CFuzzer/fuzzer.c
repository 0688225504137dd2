#include "fuzzer.h"

#ifdef NECESSARY_FUZZING

#include <sanitizer/allocator_interface.h>
#include <sanitizer/lsan_interface.h>

int LLVMFuzzerRunDriver(int *count, char ***arguments, FuzzerCheck *check);
size_t LLVMFuzzerMutate(uint8_t *input, size_t size, size_t capacity);

static FuzzerMutation *own_mutation;

// libFuzzer finds this by its name.
size_t LLVMFuzzerCustomMutator(uint8_t *input, size_t size, size_t capacity, unsigned seed) {
    return seed % 2 == 0 ? own_mutation(input, size, capacity, seed) : LLVMFuzzerMutate(input, size, capacity);
}

int fuzzer_run(int count, char **arguments, FuzzerCheck *check, FuzzerMutation *mutate) {
    own_mutation = mutate;
    return LLVMFuzzerRunDriver(&count, &arguments, check);
}

// Swift keeps an enum's case in a pointer's high bits, which hides the static tables from LeakSanitizer. Whatever a
// static's initialiser allocates, it allocates once.
const char *__lsan_default_suppressions(void) { return "leak:swift::threading_impl::once_slow"; }
const char *__lsan_default_options(void) { return "print_suppressions=0"; }

size_t fuzzer_live_bytes(void) { return __sanitizer_get_current_allocated_bytes(); }
bool fuzzer_finds_leak(void) { return __lsan_do_recoverable_leak_check() != 0; }

#else

#include <stdio.h>
#include <stdlib.h>

static _Noreturn void refuse(void) {
    fputs("this needs the build that `make fuzzer` makes\n", stderr);
    exit(EXIT_FAILURE);
}

int fuzzer_run(int count, char **arguments, FuzzerCheck *check, FuzzerMutation *mutate) { refuse(); }
size_t fuzzer_live_bytes(void) { refuse(); }
bool fuzzer_finds_leak(void) { refuse(); }

#endif
