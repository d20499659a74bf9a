/* What avr_fields.S offers to the samplers. */
#ifndef PQMCU_ML_KEM_AVR_FIELDS_H
#define PQMCU_ML_KEM_AVR_FIELDS_H

#include "params.h"

#define NOISE_RUN 64

#ifndef __ASSEMBLER__
/* Writes those of a group's 16 candidates that are below q, and returns the place after them. */
#define accept_group PQMCU_NAME(accept_group)
coeff *accept_group(coeff *out, const uint8_t *candidates);

/* NOISE_RUN coefficients from their coins: written with eta1, or added with eta2. */
#define noise_run PQMCU_NAME(noise_run)
void noise_run(coeff *out, const uint8_t *coins);

#define noise_run_add PQMCU_NAME(noise_run_add)
void noise_run_add(coeff *sum, const uint8_t *coins);
#endif

#endif
