use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde::Serialize;
use serde_json::Value;

use super::*;
use crate::formats::json::parse;

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Shape {
    Unit,
    Newtype(Option<u64>),
    Tuple(i32, String),
    Struct { pairs: Vec<(String, [u8; 2])>, map: BTreeMap<String, bool> },
}

fn values() -> impl Strategy<Value = Value> {
    let text = r#"[a-c"\\,:\]}\n é😀]{0,6}"#;
    let leaf = prop_oneof![
        any::<Option<bool>>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<u64>().prop_map(Value::from),
        any::<f32>().prop_map(Value::from),
        text.prop_map(Value::from),
    ];
    leaf.prop_recursive(4, 32, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((text, inner), 0..4).prop_map(Value::from_iter),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_reads_what_serde_json_reads(value in values()) {
        for text in [value.to_string(), format!(" {value:#}\r\n")] {
            prop_assert_eq!(parse::<Value>(&text).ok(), serde_json::from_str(&text).ok());
        }
    }
}

#[test]
fn every_kind_of_variant_comes_back() {
    let record = Shape::Struct { pairs: vec![("a".into(), [1, 2])], map: [("k".into(), true)].into() };
    let shapes = vec![Shape::Newtype(None), record, Shape::Tuple(-1, "\n".into()), Shape::Unit];
    assert_eq!(parse(&serde_json::to_string(&shapes).unwrap()), Ok(shapes));
}

#[test]
fn a_fault_has_its_place() {
    let fault = |text| parse::<Vec<Shape>>(text).unwrap_err();
    assert_eq!(fault(r#"["Unit", {"Tuple": [1, "", 3]}]"#), "[1].Tuple[2]: this entry is one too many");
    assert_eq!(fault(r#"[{"Struct": {"x": [{}], "pairs": []}}]"#), "[0].Struct: missing field `map`");
    assert_eq!(fault(r#"[{"Struct": []}]"#), "[0].Struct: invalid type: sequence, expected an object");
}

#[test]
fn a_raw_value_keeps_its_text() {
    let values: Vec<Box<RawValue>> = parse(r#"[1.50, {"a": [ ]}]"#).unwrap();
    assert_eq!([values[0].get(), values[1].get()], ["1.50", r#"{"a": [ ]}"#]);
}

#[test]
fn deep_nesting_is_refused() {
    assert!(parse::<Value>(&("[".repeat(100_000) + &"]".repeat(100_000))).is_err());
}
