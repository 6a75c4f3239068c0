use planward_conformance::interface::Interface;
use planward_conformance::{cases, read_folder};

#[test]
fn every_case_gives_its_snapshot() {
    let interface = Interface::of_core().unwrap();
    for (name, file) in read_folder("cases").unwrap() {
        let transcript =
            cases::transcript(&interface, &file).unwrap_or_else(|error| panic!("{name}: {error:#}"));
        crate::assert_snapshot("cases", &name, &transcript);
    }
}
