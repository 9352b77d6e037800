//! Exact-area coverage and SIMD pixel kernels.
