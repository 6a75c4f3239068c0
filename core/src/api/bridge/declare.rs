//! The macros that turn one list of functions into both the dispatch and the signatures.

/// Names the types whose values stay in the bridge.
macro_rules! classes {
    ($($class:ident),* $(,)?) => {
        $(impl super::objects::Class for $class {
            const NAME: &str = stringify!($class);
        })*
    };
}

/// Defines `call` and `signatures`. An entry starts with `fn`, or with `get` for a property.
macro_rules! functions {
    ($(
        $(#[doc = $doc:literal])*
        $kind:ident $name:literal($($parameter:ident: $type:ty),* $(,)?) -> $answer:ty $body:block
    )*) => {
        use super::arguments::{Arguments, Parameter, key_for};
        use super::objects::{Answer, Objects};

        /// `None` if there is no such function.
        #[allow(unused_mut, reason = "only the functions that change an object need it")]
        pub(super) fn call(
            objects: &mut Objects,
            function: &str,
            arguments: &Arguments<'_>,
        ) -> Option<crate::model::Result<String>> {
            let function: fn(&mut Objects, &Arguments<'_>) -> _ = match function {
                $($name => |objects, arguments| {
                    arguments.check_known(&[$(stringify!($parameter)),*])?;
                    let answer: $answer = {
                        $(let mut $parameter: $type = arguments.get(stringify!($parameter), objects)?;)*
                        $body
                    };
                    Ok(answer.write(objects))
                },)*
                _ => return None,
            };
            Some(function(objects, arguments))
        }

        pub(super) fn signatures(
            inputs: &mut schemars::SchemaGenerator,
            outputs: &mut schemars::SchemaGenerator,
        ) -> Vec<super::Signature> {
            vec![$(super::Signature {
                name: $name,
                description: concat!($($doc, "\n"),*),
                is_property: stringify!($kind) == "get",
                parameters: vec![
                    $((key_for(stringify!($parameter)), <$type as Parameter>::schema(inputs))),*
                ],
                returns: <$answer as Answer>::schema(outputs),
            }),*]
        }
    };
}

pub(super) use {classes, functions};
