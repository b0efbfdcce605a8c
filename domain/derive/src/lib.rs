//! The derive macros that `matchbook-core` re-exports.
//!
//! This crate is a part of the `matchbook` program. Its items are public for that program alone,
//! and are no API.

#![doc(hidden)]

mod mentions;
mod tagged;

use proc_macro::TokenStream;
use syn::{DeriveInput, Error, parse_macro_input};

/// Visits every field, in the order in which serde writes them.
///
/// An event is about each seat that it names. Mark a field `#[mentions(in_passing)]` if the event
/// is not about the seats in it.
#[proc_macro_derive(Mentions, attributes(mentions))]
pub fn mentions(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    mentions::derive(&input).unwrap_or_else(Error::into_compile_error).into()
}

/// Takes the place of `Deserialize` on an enum with `#[serde(tag = "type")]`, so that an error
/// names the field at fault.
#[proc_macro_derive(DeserializeTagged, attributes(serde))]
pub fn deserialize_tagged(input: TokenStream) -> TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    tagged::derive(input).unwrap_or_else(Error::into_compile_error).into()
}
