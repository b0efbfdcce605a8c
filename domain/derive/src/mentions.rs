use proc_macro2::TokenStream;
use quote::quote;
use syn::{DeriveInput, Field};
use synstructure::{AddBounds, Structure};

syn::custom_keyword!(in_passing);

pub fn derive(input: &DeriveInput) -> syn::Result<TokenStream> {
    let mut structure = Structure::try_new(input)?;
    let arms = structure.each(|field| match is_in_passing(field.ast()) {
        Ok(true) => quote!(found.in_passing(#field)),
        Ok(false) => quote!(::matchbook_core::Mentions::mention(#field, found)),
        Err(error) => error.into_compile_error(),
    });
    Ok(structure.add_bounds(AddBounds::Generics).gen_impl(quote! {
        gen impl ::matchbook_core::Mentions for @Self {
            fn mention(&self, found: &mut ::matchbook_core::Mentioned) {
                match *self { #arms }
            }
        }
    }))
}

fn is_in_passing(field: &Field) -> syn::Result<bool> {
    let mark = field.attrs.iter().find(|attribute| attribute.path().is_ident("mentions"));
    Ok(mark.map(|mark| mark.parse_args::<in_passing>()).transpose()?.is_some())
}
