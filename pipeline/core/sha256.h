// SHA-256 as the hexadecimal text that packs record.
#pragma once

#include "core/text.h"

#include <nettle/sha2.h>

enum { HASH_LENGTH = 2 * SHA256_DIGEST_SIZE };

typedef struct {
    char hex[HASH_LENGTH + 1];
} Hash;

typedef struct sha256_ctx Hasher;

Hasher hasher_start(void);
void hasher_add(Hasher *hasher, Slice bytes);
Hash hasher_finish(Hasher *hasher);
// The same as bytes, for where another notation is wanted.
void hasher_finish_raw(Hasher *hasher, uint8_t digest[SHA256_DIGEST_SIZE]);
Hash hash_of(Slice bytes);
