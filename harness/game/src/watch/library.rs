//! Stands between a game and glibc's maths and clock. A function that a program defines takes the place of the
//! library's for all the code in that program, the game's dependencies included.
//!
//! The definitions are in a macro, so that they reach the `determinism` target alone and never the real game.

#![allow(unsafe_code, reason = "it calls the C library")]

use std::ffi::{CStr, c_int, c_void};

pub use libc::timespec;

use super::{Lie, Source};

pub static INSTANT: Source = Source::new("Instant::now");
pub static SYSTEM_TIME: Source = Source::new("SystemTime::now");
/// In seconds: the year 2100, and a little over an hour.
const FAR_FUTURE: f64 = 4_102_444_800.0;
const LEAP: f64 = 3999.999;

/// The address of one of libm's own functions. `symbol` ends with a NUL.
pub fn real(symbol: &str) -> *mut c_void {
    let symbol = CStr::from_bytes_with_nul(symbol.as_bytes()).expect("the macro adds the NUL");
    // SAFETY: both arguments are C strings, and libm runs nothing when it is loaded.
    let address =
        unsafe { libc::dlsym(libc::dlopen(c"libm.so.6".as_ptr(), libc::RTLD_LAZY), symbol.as_ptr()) };
    assert!(!address.is_null(), "libm has no {symbol:?}");
    address
}

/// The result of an approximate function: the real one, or one that is off by more than any rounding hides.
pub fn approximate(source: &Source, given: &[f64], result: f64) -> f64 {
    // All libraries agree on such results as `cos(0)` and `pow(3, 2)`.
    let is_whole =
        |number: &f64| number.fract() == 0.0 && number.abs() < f64::from(1 << f32::MANTISSA_DIGITS);
    let is_exact = result == 0.0 || !result.is_finite() || (is_whole(&result) && given.iter().all(is_whole));
    let Some(Lie { fraction, is_slight, .. }) = (!is_exact).then(|| source.read()).flatten() else {
        return result;
    };
    result + (fraction - 0.5) * (result.abs() + 1.0) / if is_slight { 256.0 } else { 1.0 }
}

/// Reads a clock as the C function of this name does, or gives an extreme time.
pub fn clock_gettime(clock: c_int, time: &mut timespec) -> c_int {
    let source = if clock == libc::CLOCK_REALTIME { &SYSTEM_TIME } else { &INSTANT };
    let Some(Lie { fraction, number, .. }) = source.read() else {
        // SAFETY: the call writes one `timespec`, to a place that holds one.
        return unsafe { libc::syscall(libc::SYS_clock_gettime, clock, std::ptr::from_mut(time)) } as c_int;
    };
    let seconds = fraction * (FAR_FUTURE + number as f64 * LEAP);
    (time.tv_sec, time.tv_nsec) = (seconds as _, (seconds.fract() * 1e9) as _);
    0
}

/// Defines the stand-ins, and watches them. Each row is Rust's name, the C names for `f32` and `f64`, and arguments.
#[doc(hidden)]
#[macro_export]
macro_rules! watch_library {
    () => {
        $crate::watch_library! {
            sin: sinf sin(x), cos: cosf cos(x), tan: tanf tan(x), asin: asinf asin(x), acos: acosf acos(x),
            atan: atanf atan(x), atan2: atan2f atan2(y x), sinh: sinhf sinh(x), cosh: coshf cosh(x),
            tanh: tanhf tanh(x), exp: expf exp(x), exp2: exp2f exp2(x), exp_m1: expm1f expm1(x), ln: logf log(x),
            ln_1p: log1pf log1p(x), log2: log2f log2(x), log10: log10f log10(x), powf: powf pow(x y),
            hypot: hypotf hypot(x y)
        }
    };
    ($($name:ident: $single:ident $double:ident($($argument:ident)*)),*) => {
        mod stand_ins {
            use $crate::watch::library;

            $(
                $crate::watch_library!(@define $name $single f32 ($($argument)*));
                $crate::watch_library!(@define $name $double f64 ($($argument)*));
            )*

            // The compiler joins a sine and a cosine of one angle into these.
            #[unsafe(no_mangle)]
            extern "C" fn sincosf(x: f32, sine: &mut f32, cosine: &mut f32) {
                (*sine, *cosine) = (sinf::watched(x), cosf::watched(x));
            }

            #[unsafe(no_mangle)]
            extern "C" fn sincos(x: f64, sine: &mut f64, cosine: &mut f64) {
                (*sine, *cosine) = (sin::watched(x), cos::watched(x));
            }

            #[unsafe(no_mangle)]
            extern "C" fn clock_gettime(clock: ::std::ffi::c_int, time: &mut library::timespec) -> ::std::ffi::c_int {
                library::clock_gettime(clock, time)
            }

            pub static SOURCES: &[&$crate::watch::Source] =
                &[&library::INSTANT, &library::SYSTEM_TIME, $(&$single::SOURCE, &$double::SOURCE),*];
        }
        $crate::watch::install(stand_ins::SOURCES);
    };
    (@define $name:ident $symbol:ident $float:ident ($($argument:ident)*)) => {
        mod $symbol {
            use $crate::watch::{Source, library};

            type Real = extern "C" fn($($argument: $float),*) -> $float;

            pub static SOURCE: Source = Source::new(concat!(stringify!($float), "::", stringify!($name)));
            static REAL: ::std::sync::LazyLock<Real> = ::std::sync::LazyLock::new(|| {
                let address = library::real(concat!(stringify!($symbol), "\0"));
                // SAFETY: the C standard gives the function this signature.
                unsafe { ::std::mem::transmute::<*mut ::std::ffi::c_void, Real>(address) }
            });

            pub fn watched($($argument: $float),*) -> $float {
                library::approximate(&SOURCE, &[$($argument.into()),*], REAL($($argument),*).into()) as $float
            }

            #[unsafe(no_mangle)]
            extern "C" fn $symbol($($argument: $float),*) -> $float {
                watched($($argument),*)
            }
        }
    };
}
