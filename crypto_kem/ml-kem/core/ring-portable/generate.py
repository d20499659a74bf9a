"""Writes the roots of unity of the transform."""

from mupq.families.ml_kem.roots import centred, root
from mupq.generating import publish

if __name__ == "__main__":
    lines = ("".join(f"{centred(root(m + n)):6}," for n in range(8)) for m in range(0, 128, 8))
    rows = "\n".join(lines)
    note = "/* Entry m is 17^BitRev7(m) modulo q, with |x| < q / 2. */"
    table = f"{note}\nstatic const IN_FLASH coeff zetas[N / 2] = {{\n{rows}\n}};"
    publish(__file__, {"zetas.h": table})
