//! The exponential with no branch or table, so that it vectorises.

/// x as r + k ln 2, with |r| ≤ ½ ln 2 and k in the low bits of the second double. Beyond ±690 it stays at ±690.
#[inline(always)]
pub fn reduce(x: f64) -> (f64, f64) {
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    // ln 2 in two parts, the first so short that its multiples are exact.
    const LN_2: (f64, f64) = (0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10);
    let x = x.clamp(-690.0, 690.0);
    let rounded = x * std::f64::consts::LOG2_E + ROUNDER;
    let twos = rounded - ROUNDER;
    (x - twos * LN_2.0 - twos * LN_2.1, rounded)
}

/// eˣ as a quotient.
#[inline(always)]
pub fn exp_quotient((r, twos): (f64, f64)) -> (f64, f64) {
    // odd / even is fitted to tanh(r / 2) at Chebyshev's points, which leaves eʳ an error below 1e-17.
    let square = r * r;
    let even = 30_265.239_239_407_45 + square * (3_362.704_118_216_465_8 + square * 30.015_016_195_926_76);
    let odd = r * (15_132.619_619_703_724 + square * (420.300_424_132_989_63 + square));
    (f64::from_bits((even + odd).to_bits().wrapping_add(twos.to_bits() << 52)), even - odd)
}

#[inline(always)]
pub fn share((above, below): (f64, f64)) -> f64 {
    above / (above + below)
}

#[inline(always)]
pub fn sigmoid(z: f64) -> f64 {
    share(exp_quotient(reduce(z)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_sigmoid_agrees_with_the_standard_library() {
        for z in (-6800..6800).map(|tenths| f64::from(tenths) * 0.100_37) {
            let expected = 1.0 / (1.0 + (-z).exp());
            assert!((super::sigmoid(z) / expected - 1.0).abs() < 1e-15, "{z}");
        }
        assert!(super::sigmoid(f64::NAN).is_nan());
    }
}
