use fearless_simd::Level;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Isa(pub(crate) Level);

impl Isa {
    /// The widest: AVX-512, AVX2 or SSE, or NEON, found while running; simd128 on wasm.
    pub fn best() -> Self {
        Self(Level::new())
    }

    /// Where no more lanes than that would be used, a narrower vector is quicker.
    #[inline]
    pub(crate) fn of_8_lanes_at_most(self) -> Self {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        if let Some(avx2) = self.0.as_avx2() {
            return Self(Level::Avx2(avx2));
        }
        self
    }

    /// Each that can run here, with its name, narrowest first.
    pub fn all() -> Vec<(&'static str, Self)> {
        #[allow(unused_variables, reason = "some targets have no SIMD")]
        let best = Level::new();
        let levels: &[(&str, Option<Level>)] = &[
            #[cfg(feature = "scalar")]
            ("scalar", Some(Level::fallback())),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", best.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", best.as_avx512().map(Level::Avx512)),
            #[cfg(target_arch = "aarch64")]
            ("neon", best.as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", best.as_wasm_simd128().map(Level::WasmSimd128)),
        ];
        levels.iter().filter_map(|&(name, level)| Some((name, Self(level?)))).collect()
    }
}
