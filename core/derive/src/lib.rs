//! Derives the core's `FromJson` from a type's serde attributes. `core/src/from_json` says why it exists.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use serde_derive_internals::ast::{Container, Data, Field, Style, Variant};
use serde_derive_internals::attr::{self, TagType};
use serde_derive_internals::{Ctxt, Derive};
use syn::{Attribute, DeriveInput, parse_macro_input};

/// The serde attributes that the derive understands. Any other would be ignored here and obeyed by serde,
/// so it does not compile.
const KNOWN_ATTRIBUTES: &[&str] = &[
    "default",
    "deny_unknown_fields",
    "flatten",
    "rename",
    "rename_all",
    "rename_all_fields",
    "skip",
    "skip_serializing_if",
    "tag",
];

/// Implements `FromJson`, to read the same JSON as a derived `Deserialize` would.
#[proc_macro_derive(FromJson, attributes(serde))]
pub fn from_json(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let input = parse_macro_input!(input as DeriveInput);
    let faults = Ctxt::new();
    let container = Container::from_ast(&faults, &input, Derive::Deserialize, &format_ident!("__private"));
    let body = container.map(|container| body(&container, &faults));
    if let Err(error) = faults.check() {
        return error.into_compile_error().into();
    }
    let name = &input.ident;
    quote! {
        impl crate::from_json::FromJson for #name {
            fn read_json(reader: &mut crate::from_json::Reader<'_>) -> Self { #body }
        }
    }
    .into()
}

fn body(container: &Container<'_>, faults: &Ctxt) -> TokenStream {
    check_known(&container.original.attrs, faults);
    container.data.all_fields().for_each(|field| check_known(&field.original.attrs, faults));
    match &container.data {
        Data::Struct(style, fields) => value(&quote!(Self), *style, fields, &container.attrs),
        Data::Enum(variants) => {
            variants.iter().for_each(|variant| check_known(&variant.original.attrs, faults));
            one_of(variants, &container.attrs)
        }
    }
}

fn check_known(attributes: &[Attribute], faults: &Ctxt) {
    for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident("serde")) {
        let checked = attribute.parse_nested_meta(|setting| {
            if !KNOWN_ATTRIBUTES.iter().any(|known| setting.path.is_ident(known)) {
                return Err(setting.error("FromJson does not know this attribute"));
            }
            setting.value().map_or(Ok(()), |value| value.parse::<syn::LitStr>().map(drop))
        });
        checked.unwrap_or_else(|error| faults.syn_error(error));
    }
}

/// Reads an enum.
fn one_of(variants: &[Variant<'_>], rules: &attr::Container) -> TokenStream {
    let names = variants.iter().map(|variant| variant.attrs.name().deserialize_name());
    let names = quote!(&[#(#names),*]);
    let chosen = match rules.tag() {
        TagType::Internal { tag } => quote!(reader.tag(#tag, #names)),
        _ if variants.iter().all(|variant| matches!(variant.style, Style::Unit)) => {
            quote!(reader.name(#names))
        }
        _ => quote!(reader.variant(#names)),
    };
    let arms = variants.iter().enumerate().map(|(index, Variant { ident, style, fields, .. })| {
        // The last arm takes any number, so the match needs no arm that panics.
        let pattern = if index + 1 == variants.len() { quote!(_) } else { quote!(#index) };
        let value = value(&quote!(Self::#ident), *style, fields, rules);
        quote!(#pattern => #value)
    });
    quote!(match #chosen { #(#arms),* })
}

/// Reads a struct, or one variant's data.
fn value(path: &TokenStream, style: Style, fields: &[Field<'_>], rules: &attr::Container) -> TokenStream {
    match style {
        Style::Unit => quote!(#path),
        Style::Newtype => quote!(#path(crate::from_json::FromJson::read_json(reader))),
        Style::Tuple => {
            let names: Vec<_> = (0..fields.len()).map(|index| format_ident!("item_{index}")).collect();
            quote!({
                let (#(#names),*) = crate::from_json::FromJson::read_json(reader);
                #path(#(#names),*)
            })
        }
        Style::Struct => object(path, fields, rules),
    }
}

/// Reads named fields.
fn object(path: &TokenStream, fields: &[Field<'_>], rules: &attr::Container) -> TokenStream {
    // A flattened field takes the members that the others have left.
    let (flattened, own): (Vec<_>, Vec<_>) = fields.iter().partition(|field| field.attrs.flatten());
    let (skipped, named): (Vec<_>, Vec<_>) =
        own.into_iter().partition(|field| field.attrs.skip_deserializing());
    let names = named.iter().map(|field| field.attrs.name().deserialize_name());
    let is_strict = rules.deny_unknown_fields();
    let open = quote!(reader.open(&[#(#names),*], #is_strict););
    let (flattened, skipped) = (members(&flattened), members(&skipped));

    if let Some(default) = default_of(rules.default()) {
        let updates = named.iter().map(|Field { member, attrs, .. }| {
            let reset = default_of(attrs.default()).map(|default| quote!(value.#member = #default;));
            quote!(#reset reader.update(&mut value.#member);)
        });
        return quote!({
            #open
            let mut value: Self = #default;
            #(#updates)*
            #(value.#flattened = reader.flattened();)*
            value
        });
    }
    let reads = named.iter().map(|Field { member, attrs, .. }| match attrs.default() {
        attr::Default::None => quote!(#member: reader.field()),
        attr::Default::Default => quote!(#member: reader.field_or_default()),
        attr::Default::Path(default) => {
            quote!(#member: { let mut value = #default(); reader.update(&mut value); value })
        }
    });
    quote!({
        #open
        #path { #(#reads,)* #(#flattened: reader.flattened(),)* #(#skipped: Default::default(),)* }
    })
}

fn members<'a>(fields: &[&'a Field<'_>]) -> Vec<&'a syn::Member> {
    fields.iter().map(|field| &field.member).collect()
}

fn default_of(default: &attr::Default) -> Option<TokenStream> {
    match default {
        attr::Default::None => None,
        attr::Default::Default => Some(quote!(Default::default())),
        attr::Default::Path(function) => Some(quote!(#function())),
    }
}
