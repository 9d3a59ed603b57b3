//! Errors as JavaScript gets them.

use std::fmt::Display;

use isostep::Error;
use wasm_bindgen::prelude::*;

pub(super) type Thrown<T = ()> = Result<T, JsError>;

// The glue has to call JavaScript through unsafe code.
#[allow(unsafe_code)]
#[wasm_bindgen]
extern "C" {
    type CodedError;
    #[wasm_bindgen(method, setter)]
    fn set_code(this: &CodedError, code: &str);
}

/// An error with a `code` property, for callers that tell one failure from another.
pub(super) fn coded(code: &str, error: impl Display) -> JsError {
    let error = JsError::new(&error.to_string());
    JsValue::from(error.clone()).unchecked_ref::<CodedError>().set_code(code);
    error
}

/// Why stored bytes were refused, with the `code` of a `ReadError`.
pub(super) fn unreadable(error: Error) -> JsError {
    let code = match error {
        Error::Newer { .. } => "newer",
        Error::Impossible { .. } => "impossible",
        Error::WrongBase { .. } => "mismatch",
        _ => "damaged",
    };
    coded(code, error)
}
