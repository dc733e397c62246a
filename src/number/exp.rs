//! The exponential with no branch or table, so that it vectorises.

const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
/// odd / even is fitted to tanh(r / 2) at Chebyshev's points, which leaves eʳ an error below 1e-17.
const EVEN: [f64; 3] = [30_265.239_239_407_45, 3_362.704_118_216_465_8, 30.015_016_195_926_76];
const ODD: [f64; 2] = [15_132.619_619_703_724, 420.300_424_132_989_63];

/// x as r + k ln 2, with |r| ≤ ½ ln 2 and k in the low bits of the second double. Beyond ±690 it stays at ±690.
#[inline(always)]
pub fn reduce(x: f64) -> (f64, f64) {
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
    let square = r * r;
    let even = EVEN[0] + square * (EVEN[1] + square * EVEN[2]);
    let odd = r * (ODD[0] + square * (ODD[1] + square));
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

/// With `mul_add`, so it must be inlined under [`vectorised`](super::vectorised).
#[inline(always)]
pub fn tanh(z: f64) -> f64 {
    // It is all scaled by powers of two, so as to work on z itself rather than on 2z.
    const BIASED: f64 = ROUNDER + 1023.0;
    let z = z.clamp(-20.0, 20.0);
    let rounded = z.mul_add(2.0 * std::f64::consts::LOG2_E, BIASED);
    // One part of ln 2 will do: where its error has grown, tanh is all but flat.
    let half = (rounded - BIASED).mul_add(-0.5 * std::f64::consts::LN_2, z);
    let square = half * half;
    let even = square.mul_add(square.mul_add(EVEN[2] / 2.0, EVEN[1] / 8.0), EVEN[0] / 32.0);
    let odd = half * square.mul_add(ODD[1] / 4.0 + square, ODD[0] / 16.0);
    let power = f64::from_bits(rounded.to_bits() << 52);
    let (less, more) = (power - 1.0, power + 1.0);
    less.mul_add(even, more * odd) / more.mul_add(even, less * odd)
}

/// (1 + a)(1 + b) − 1, which keeps the digits of small terms.
#[inline(always)]
pub fn compound(a: f64, b: f64) -> f64 {
    a + b + a * b
}

#[cfg(test)]
mod tests {
    #[test]
    fn tanh_agrees_with_the_standard_library() {
        for z in (-3000..3000).map(|step| f64::from(step) * 0.010_37).chain([1e-9, -1e-200, f64::INFINITY]) {
            assert!((super::tanh(z) - z.tanh()).abs() <= 1e-15 * z.tanh().abs(), "{z}");
        }
        assert!(super::tanh(f64::NAN).is_nan());
    }

    #[test]
    fn the_sigmoid_agrees_with_the_standard_library() {
        for z in (-6800..6800).map(|tenths| f64::from(tenths) * 0.100_37) {
            let expected = 1.0 / (1.0 + (-z).exp());
            assert!((super::sigmoid(z) / expected - 1.0).abs() < 1e-15, "{z}");
        }
        assert!(super::sigmoid(f64::NAN).is_nan());
    }
}
