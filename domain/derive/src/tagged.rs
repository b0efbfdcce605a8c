//! Serde copies an enum whose tag is a field before it reads it, and the copy has no paths. So we
//! derive `Deserialize` for a twin whose tag is outside its fields, and read through the twin.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{Attribute, Data, DeriveInput, Error};

pub fn derive(input: DeriveInput) -> syn::Result<TokenStream> {
    let (name, remote) = (&input.ident, input.ident.to_string());
    let Data::Enum(mut data) = input.data else {
        return Err(Error::new_spanned(name, "`DeserializeTagged` is for enums"));
    };
    for variant in &mut data.variants {
        variant.attrs.retain(is_for_serde);
        variant.fields.iter_mut().for_each(|field| field.attrs.retain(is_for_serde));
    }
    let variants = data.variants;
    Ok(quote! {
        const _: () = {
            #[derive(::serde::Deserialize)]
            #[serde(remote = #remote, rename_all = "snake_case", deny_unknown_fields)]
            enum Twin { #variants }

            impl<'de> ::serde::Deserialize<'de> for #name {
                fn deserialize<D: ::serde::Deserializer<'de>>(json: D) -> Result<Self, D::Error> {
                    ::matchbook_core::read_tagged(json, |json| Twin::deserialize(json))
                }
            }
        };
    })
}

fn is_for_serde(attribute: &Attribute) -> bool {
    attribute.path().is_ident("serde")
}
