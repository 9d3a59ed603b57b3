//! The functions of JavaScript's `Math` that engines may round differently. WebAssembly's arithmetic is the same
//! everywhere, so these are too. `js/room/exact-math.ts` puts them in `Math` while a room's rules run.

use wasm_bindgen::prelude::*;

macro_rules! float_functions {
    ($($export:ident = $name:ident($($argument:ident),*);)*) => {$(
        #[wasm_bindgen(js_name = $export)]
        pub fn $name($($argument: f64),*) -> f64 {
            libm::$name($($argument),*)
        }
    )*};
}

float_functions! {
    floatSin = sin(x);
    floatCos = cos(x);
    floatTan = tan(x);
    floatAsin = asin(x);
    floatAcos = acos(x);
    floatAtan = atan(x);
    floatSinh = sinh(x);
    floatCosh = cosh(x);
    floatTanh = tanh(x);
    floatAsinh = asinh(x);
    floatAcosh = acosh(x);
    floatAtanh = atanh(x);
    floatExp = exp(x);
    floatExpm1 = expm1(x);
    floatLog = log(x);
    floatLog1p = log1p(x);
    floatLog2 = log2(x);
    floatLog10 = log10(x);
    floatCbrt = cbrt(x);
    floatAtan2 = atan2(y, x);
    floatPow = pow(base, exponent);
    floatHypot = hypot(x, y);
}
