mod cases;
mod coverage;
mod generated;
mod scenarios;
mod stored;

/// Compares a transcript with `snapshots/FOLDER/NAME.snap`.
fn assert_snapshot(folder: &str, name: &str, transcript: &serde_json::Value) {
    insta::with_settings!({
        snapshot_path => planward_conformance::root().join("conformance/snapshots").join(folder),
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, {
        insta::assert_snapshot!(name, planward_conformance::pretty::pretty(transcript));
    });
}
