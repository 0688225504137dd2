#include "support.h"

static CRYPTO_ONCE slot_once = CRYPTO_ONCE_STATIC_INIT;
static CRYPTO_THREAD_LOCAL slot;
static bool has_slot;
static bool is_openssl_stopped;

// By default OpenSSL 3 frees its state in exit(), under the threads that are still checking requests. Only the first
// call of a process can turn that off.
__attribute__((constructor)) static void keep_openssl_at_exit(void) {
    OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
}

#if OPENSSL_VERSION_MAJOR < 4
static void note_stop(void) { __atomic_store_n(&is_openssl_stopped, true, __ATOMIC_SEQ_CST); }

// If another library started OpenSSL first, a thread may end after exit() has freed what its scratch refers to.
static bool watch_for_stop(void) { return OPENSSL_atexit(note_stop) == 1; }
#else
// OpenSSL 4 frees nothing in exit().
static bool watch_for_stop(void) { return true; }
#endif

static void free_scratch(void *pointer) {
    NecessaryScratch *scratch = pointer;
    if (__atomic_load_n(&is_openssl_stopped, __ATOMIC_SEQ_CST)) {
        return;
    }
    EVP_MD_CTX_free(scratch->digest);
    EVP_MAC_CTX_free(scratch->mac);
    EVP_PKEY_CTX_free(scratch->verifier);
    EVP_PKEY_free(scratch->key);
    OPENSSL_free(scratch);
}

static void make_slot(void) {
    has_slot = watch_for_stop() && CRYPTO_THREAD_init_local(&slot, free_scratch) == 1;
}

NecessaryScratch *necessary_scratch(void) {
    if (CRYPTO_THREAD_run_once(&slot_once, make_slot) != 1 || !has_slot) {
        return NULL;
    }
    NecessaryScratch *scratch = CRYPTO_THREAD_get_local(&slot);
    if (scratch == NULL && (scratch = OPENSSL_zalloc(sizeof *scratch)) != NULL &&
        CRYPTO_THREAD_set_local(&slot, scratch) != 1) {
        OPENSSL_free(scratch);
        return NULL;
    }
    return scratch;
}
