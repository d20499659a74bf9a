/* Public keys as SubjectPublicKeyInfo. */
#include "keys.h"

#include "key_spki_define.h"
