#include "core/sha256.h"

#include <nettle/base16.h>
#include <nettle/version.h>

Hasher hasher_start(void)
{
    Hasher hasher;
    sha256_init(&hasher);
    return hasher;
}

void hasher_add(Hasher *hasher, Slice bytes)
{
    if (bytes.length) {
        sha256_update(hasher, bytes.length, (const uint8_t *)bytes.bytes);
    }
}

void hasher_finish_raw(Hasher *hasher, uint8_t digest[SHA256_DIGEST_SIZE])
{
#if NETTLE_VERSION_MAJOR >= 4
    sha256_digest(hasher, digest);
#else
    sha256_digest(hasher, SHA256_DIGEST_SIZE, digest);
#endif
}

Hash hasher_finish(Hasher *hasher)
{
    uint8_t digest[SHA256_DIGEST_SIZE];
    Hash hash = {{0}};
    hasher_finish_raw(hasher, digest);
    base16_encode_update(hash.hex, sizeof digest, digest);
    return hash;
}

Hash hash_of(Slice bytes)
{
    Hasher hasher = hasher_start();
    hasher_add(&hasher, bytes);
    return hasher_finish(&hasher);
}
