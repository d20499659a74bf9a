    .macro mix to, from
    eors \to, \from
    .endm
