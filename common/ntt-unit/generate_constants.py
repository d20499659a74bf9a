"""Write what the NTT unit must be told about each scheme's ring."""

from common.generating import publish
from crypto_sign.dilithium.core import roots as dilithium
from crypto_sign.falcon.core import roots as falcon

R = 2**23


def header(family: str, q: int, element: str, rows: str) -> str:
    guard = f"PQMCU_{family}_UNIT_CONSTANTS_H"
    return f"""#ifndef {guard}
#define {guard}

#include "params.h"

/* For R = 2^23: q^-1 modulo R, R^2 modulo q, and R psi^BitRev(m) modulo q. */
#define UNIT_Q_INVERSE {pow(q, -1, R)}
#define UNIT_R_SQUARED {R * R % q}

static const {element} unit_twiddles[N] = {{
{rows}
}};

#endif
"""


def dilithium_rows() -> str:
    twiddles = [dilithium.root(m) * R % dilithium.Q for m in range(dilithium.N)]
    lines = (twiddles[at : at + 8] for at in range(0, dilithium.N, 8))
    return "\n".join(f"    {', '.join(map(str, line))}," for line in lines)


if __name__ == "__main__":
    place = "../../crypto_sign/{}/accel/ring/unit_constants.h".format
    publish(
        __file__,
        {
            place("dilithium"): header("DILITHIUM", dilithium.Q, "int32_t", dilithium_rows()),
            place("falcon"): header("FALCON", falcon.Q, "uint16_t", falcon.table_rows(R)),
        },
    )
