#define MASK_BYTES (8 * WORDS)
