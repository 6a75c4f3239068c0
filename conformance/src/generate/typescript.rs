//! TypeScript: camelCase keys as they cross, with `Date` for times and `Uint8Array` for bytes.

use std::collections::BTreeSet;

use super::{NOTICE, type_name, variant_name};
use crate::interface::{Definition, Definitions, Field, Function, Interface, Shape, Type};

/// Spells types on one side of the boundary.
struct Speller<'a> {
    interface: &'a Interface,
    /// The types that are called `…Input` here, because more may be left out of them than the core leaves out.
    looser: BTreeSet<&'a str>,
    is_input: bool,
    prefix: &'static str,
}

pub(super) fn types(interface: &Interface) -> String {
    let (reader, writer) = spellers(interface, "");
    let mut text = format!("// {NOTICE}\n");
    for name in interface.definitions().into_keys() {
        let written = interface.outputs.get(name);
        let read = interface.inputs.get(name).filter(|_| written.is_none() || reader.looser.contains(name));
        text.extend(written.map(|definition| writer.definition(name, definition)));
        text.extend(read.map(|definition| reader.definition(name, definition)));
    }
    text
}

pub(super) fn functions(interface: &Interface) -> String {
    let (reader, writer) = spellers(interface, "types.");
    let mut text = format!(
        "// {NOTICE}\n\nimport {{ asData }} from \"../as-data.js\";\nimport {{ adopt, CoreObject, call }} from \"../bridge.js\";\n\
         import type * as types from \"./types.js\";\n"
    );
    for (class, functions) in interface.classes() {
        let bodies = functions.iter().map(|function| definition_of(function, &reader, &writer));
        let Some(class) = class else {
            text.extend(bodies.map(|body| format!("\n{body}")));
            continue;
        };
        let about = functions.iter().find(|function| function.is_constructor()).map_or("", |new| &new.doc);
        let members = indent(&bodies.collect::<Vec<_>>().join("\n"));
        text += &format!("\n{}export class {class} extends CoreObject {{\n{members}}}\n", comment(about));
    }
    text
}

fn definition_of(function: &Function, reader: &Speller<'_>, writer: &Speller<'_>) -> String {
    let (required, options): (Vec<&Field>, Vec<&Field>) =
        function.explicit_parameters().iter().partition(|parameter| parameter.is_required);
    let mut parameters: Vec<String> = required.iter().map(|field| reader.field(field)).collect();
    if let ([only], [parameter]) = (&required[..], &mut parameters[..])
        && reader.may_be_empty(&only.of)
    {
        *parameter += " = {}";
    }
    let argument = |&Field { key, of, .. }: &&Field| match of {
        Type::Any => format!("{key}: asData({key})"),
        _ => key.clone(),
    };
    let mut arguments: Vec<String> = required.iter().map(argument).collect();
    if function.is_method() {
        arguments.insert(0, "self: this".into());
    }
    if !options.is_empty() {
        let options: Vec<String> = options.iter().map(|field| reader.field(field)).collect();
        parameters.push(format!("options: {{ {} }} = {{}}", options.join("; ")));
        arguments.insert(0, "...options".into());
    }
    let (name, parameters) = (function.short_name(), parameters.join(", "));
    let shape = shape(&function.returns, &converted(writer.interface));
    let shape = shape.map(|shape| format!(", {shape}")).unwrap_or_default();
    let call = format!("call({:?}, {{ {} }}{shape})", function.name, arguments.join(", "));
    if function.is_constructor() {
        return format!("constructor({parameters}) {{\n  super({call});\n}}\n");
    }
    let keyword = match function.class() {
        None => "export function ",
        Some(_) if function.is_property => "get ",
        Some(_) if function.is_method() => "",
        Some(_) => "static ",
    };
    let value = match &function.returns {
        Type::Class(class) => format!("adopt({class}, {call})"),
        _ => call,
    };
    let (doc, returns) = (comment(&function.doc), writer.spell(&function.returns));
    format!("{doc}{keyword}{name}({parameters}): {returns} {{\n  return {value};\n}}\n")
}

/// Where the times and bytes are in what the core writes.
pub(super) fn shapes(interface: &Interface) -> String {
    let converted = converted(interface);
    let of_fields = |fields: &[Field]| {
        let entry = |field: &Field| Some(format!("{:?}: {}", field.key, shape(&field.of, &converted)?));
        let entries: Vec<String> = fields.iter().filter_map(entry).collect();
        (!entries.is_empty()).then(|| format!("{{ fields: {{ {} }} }}", entries.join(", ")))
    };
    let mut entries = String::new();
    for (name, definition) in interface.definitions().into_iter().filter(|(name, _)| converted.contains(name))
    {
        let shape = match &definition.shape {
            Shape::Record(fields) => of_fields(fields),
            Shape::Union { tag, variants } => {
                let variants = variants.iter().filter_map(|variant| {
                    Some(format!("    {:?}: {},\n", variant.tag, of_fields(&variant.fields)?))
                });
                Some(format!("{{ tag: {tag:?}, variants: {{\n{}  }} }}", variants.collect::<String>()))
            }
            Shape::Alias(of) => shape(of, &converted),
            Shape::Literals(_) => None,
        };
        entries.extend(shape.map(|shape| format!("  {name}: {shape},\n")));
    }
    format!(
        "// {NOTICE}\n\nimport type {{ Shape }} from \"../decode.js\";\n\n\
         export const SHAPES: Record<string, Shape> = {{\n{entries}}};\n"
    )
}

fn shape(of: &Type, converted: &BTreeSet<&str>) -> Option<String> {
    match of {
        Type::Time => Some("\"time\"".into()),
        Type::Bytes => Some("\"bytes\"".into()),
        Type::Named(name) => converted.contains(name.as_str()).then(|| format!("{name:?}")),
        Type::Nullable(inner) => shape(inner, converted),
        Type::List(inner) | Type::Map(inner) => Some(format!("{{ each: {} }}", shape(inner, converted)?)),
        Type::Tuple(items) => {
            let entry = |(at, item)| Some(format!("{at}: {}", shape(item, converted)?));
            let entries: Vec<String> = items.iter().enumerate().filter_map(entry).collect();
            (!entries.is_empty()).then(|| format!("{{ fields: {{ {} }} }}", entries.join(", ")))
        }
        _ => None,
    }
}

/// The types that hold a time or bytes, at any depth.
fn converted(interface: &Interface) -> BTreeSet<&str> {
    let is_converted = |leaf: &&Type| matches!(leaf, Type::Time | Type::Bytes);
    let definitions = interface.definitions();
    let direct = definitions.iter().filter(|(_, definition)| {
        definition.shape.types().iter().any(|of| of.leaves().iter().any(is_converted))
    });
    let direct = direct.map(|(name, _)| *name).collect();
    with_holders(direct, &definitions.into_iter().collect::<Vec<_>>())
}

/// `names`, and every one of `definitions` that holds one of them.
fn with_holders<'a>(
    mut names: BTreeSet<&'a str>,
    definitions: &[(&'a str, &Definition)],
) -> BTreeSet<&'a str> {
    while let Some((holder, _)) = definitions.iter().find(|(name, definition)| {
        let mut held = definition.shape.types().into_iter().flat_map(Type::names);
        !names.contains(name) && held.any(|held| names.contains(held))
    }) {
        names.insert(holder);
    }
    names
}

/// One for what the core reads, and one for what it writes.
fn spellers<'a>(interface: &'a Interface, prefix: &'static str) -> (Speller<'a>, Speller<'a>) {
    let (inputs, outputs): (&Definitions, _) = (&interface.inputs, &interface.outputs);
    let shared = inputs.iter().filter(|(name, _)| outputs.contains_key(*name));
    let shared: Vec<_> = shared.map(|(name, definition)| (name.as_str(), definition)).collect();
    let differing = shared.iter().filter(|(name, read)| outputs[*name] != **read).map(|(name, _)| *name);
    let looser = with_holders(differing.collect(), &shared);
    (
        Speller { interface, looser, is_input: true, prefix },
        Speller { interface, looser: BTreeSet::new(), is_input: false, prefix },
    )
}

impl Speller<'_> {
    fn definition(&self, name: &str, definition: &Definition) -> String {
        let (doc, own_name) = (comment(&definition.doc), self.name(name));
        let alias = |meaning: String| format!("\n{doc}export type {own_name} ={meaning};\n");
        let alternatives = |all: Vec<String>| alias(all.iter().map(|one| format!("\n  | {one}")).collect());
        match &definition.shape {
            Shape::Record(fields) => self.record(&own_name, &definition.doc, "", fields),
            Shape::Alias(of) => alias(format!(" {}", self.spell(of))),
            Shape::Literals(values) => {
                alternatives(values.iter().map(|value| format!("{value:?}")).collect())
            }
            Shape::Union { tag, variants } => {
                let name_of = |tag| variant_name(self.interface, &own_name, tag);
                let records = variants.iter().map(|variant| {
                    let tag = format!("{tag}: {:?};\n", variant.tag);
                    self.record(&name_of(&variant.tag), &variant.doc, &tag, &variant.fields)
                });
                alternatives(variants.iter().map(|variant| name_of(&variant.tag)).collect())
                    + &records.collect::<String>()
            }
        }
    }

    fn record(&self, name: &str, doc: &str, tag: &str, fields: &[Field]) -> String {
        let fields: String =
            fields.iter().map(|field| format!("{}{};\n", comment(&field.doc), self.field(field))).collect();
        format!("\n{}export interface {name} {{\n{}}}\n", comment(doc), indent(&format!("{tag}{fields}")))
    }

    fn field(&self, field: &Field) -> String {
        let (key, of) = (&field.key, self.spell(&field.of));
        match field.is_required {
            true => format!("{key}: {of}"),
            false if self.is_input => format!("{key}?: {of} | undefined"),
            false => format!("{key}?: {of}"),
        }
    }

    fn spell(&self, of: &Type) -> String {
        match of {
            Type::Any => "unknown".into(),
            Type::Null => "null".into(),
            Type::Boolean => "boolean".into(),
            Type::Integer | Type::Number => "number".into(),
            Type::Text => "string".into(),
            Type::Time => "Date".into(),
            Type::Bytes => "Uint8Array".into(),
            Type::Named(name) => format!("{}{}", self.prefix, self.name(name)),
            Type::Class(name) => name.clone(),
            Type::Nullable(inner) => format!("{} | null", self.spell(inner)),
            Type::List(inner) if matches!(**inner, Type::Nullable(_)) => format!("({})[]", self.spell(inner)),
            Type::List(inner) => format!("{}[]", self.spell(inner)),
            Type::Map(inner) => format!("Record<string, {}>", self.spell(inner)),
            Type::Tuple(items) => {
                format!("[{}]", items.iter().map(|item| self.spell(item)).collect::<Vec<_>>().join(", "))
            }
        }
    }

    fn name(&self, name: &str) -> String {
        if self.looser.contains(name) { format!("{name}Input") } else { type_name(self.interface, name) }
    }

    fn may_be_empty(&self, of: &Type) -> bool {
        let Type::Named(name) = of else { return false };
        let shape = &self.interface.inputs[name].shape;
        matches!(shape, Shape::Record(fields) if fields.iter().all(|field| !field.is_required))
    }
}

fn comment(doc: &str) -> String {
    // Branch patterns in a description could end the comment.
    match &doc.replace("*/", "*\\/").lines().collect::<Vec<_>>()[..] {
        [] => String::new(),
        [line] => format!("/** {line} */\n"),
        lines => {
            let lines: String =
                lines.iter().map(|line| format!(" * {line}").trim_end().to_owned() + "\n").collect();
            format!("/**\n{lines} */\n")
        }
    }
}

fn indent(text: &str) -> String {
    super::indent(text, "  ")
}
