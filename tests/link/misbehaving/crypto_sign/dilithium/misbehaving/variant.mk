summary = ref, with operations that go wrong on purpose
cores = all
kernels = misbehaving/operations
