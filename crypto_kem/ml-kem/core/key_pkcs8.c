/* Secret keys as PKCS #8. */
#include "keys.h"

#include "key_pkcs8_define.h"
